import { Pause, Play, Square } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { methodOf } from "../../study/api/training";
import type { Model, Training } from "../../study/model";
import type { TrainingStatus } from "../../study/services/training";
import { describeBackend } from "../../study/training-labels";
import { useManifest, useServices } from "../frame/study-context";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { Page } from "../kit/Page";
import { Convergence } from "./Convergence";
import { FoundStable } from "./FoundStable";
import { LivePicture } from "./LivePicture";
import { RunNotices } from "./RunNotices";
import { RunProgress } from "./RunProgress";
import { useWhileSeen } from "./use-while-seen";

interface Props {
  model: Model;
  training: Training;
  status: TrainingStatus;
}

export function LiveRun({ model, training, status }: Props): ReactNode {
  const services = useServices();
  const [stopping, setStopping] = useState<"asking" | "asked">();
  // The start page promises the sample's users this word.
  const isSample = useManifest().name === "State of the Union";
  const [word, setWord] = useQueryState("word", { defaultValue: isSample ? "energy" : "" });
  const follow = (typed: string): void => void setWord(typed);
  const paused = status.state === "paused";
  // Drawing charts takes time from the workers.
  const [charts, history] = useWhileSeen(status.history, paused);
  const method = methodOf(training.settings);

  function stop(): void {
    setStopping("asked");
    void services.training.stop();
  }

  return (
    <Page
      title="Training"
      lead={`“${model.name}” runs with ${describeBackend(status.backend, status.threads)}. It goes on while you use other screens or tabs.`}
      actions={
        <>
          <Button
            icon={paused ? Play : Pause}
            variant={paused ? "primary" : undefined}
            isDisabled={stopping === "asked"}
            onPress={() => void (paused ? services.training.proceed() : services.training.pause())}
          >
            {paused ? "Go on" : "Pause"}
          </Button>
          <Button
            icon={Square}
            isPending={stopping === "asked"}
            onPress={() => setStopping("asking")}
          >
            {stopping === "asked" ? "Stopping…" : "Stop"}
          </Button>
        </>
      }
    >
      <RunProgress status={status} method={method} />
      <RunNotices notices={status.notices} />
      <LivePicture
        periods={model.periods}
        glimpses={status.glimpses}
        typed={word}
        onFollow={follow}
      />
      <div ref={charts}>
        <Convergence history={history} periods={model.periods} method={method} />
      </div>
      {model.periods.length > 1 && method.pooledStart && (
        <FoundStable periods={model.periods} status={status} onFollow={follow} />
      )}
      {stopping === "asking" && (
        <Dialog
          title="Stop training?"
          onClose={() => setStopping(undefined)}
          confirm={{ label: status.keepable ? "Stop and keep the model" : "Stop", onPress: stop }}
        >
          <p>
            {status.keepable
              ? "The model is kept as it stands after the last whole iteration, and is ready to explore. It cannot be trained further."
              : "The periods do not have usable vectors yet, so there will be nothing to explore. The work so far is kept, and you can resume it later."}
          </p>
        </Dialog>
      )}
    </Page>
  );
}
