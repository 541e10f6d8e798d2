import { type ReactNode, useEffect, useState } from "react";
import { reporterOf } from "../../study/api/calls";
import type { Connection } from "../../study/library";
import "../../study/without-eval";
import { Button, LinkButton } from "../kit/Button";
import { ErrorNotice } from "../kit/Notice";
import { Waiting } from "../kit/Waiting";
import { useLibrary } from "./library-context";
import { Masthead } from "./Masthead";
import { ManifestContext, ReadOnlyContext, ServicesContext } from "./study-context";
import { StudyFrame } from "./StudyFrame";
import { TrainingWatch, type TrainingWatchProps } from "./TrainingWatch";
import { useLoad } from "./use-load";

/** Opens the study that the address names, and shows it once it is open. */
export function StudyGate({ study, onTraining }: TrainingWatchProps): ReactNode {
  const library = useLibrary();
  const found = useLoad([study], async (task) =>
    study.endsWith(".wordtide") ? library.importLink(study, reporterOf(task)) : study,
  );
  const id = found.value;
  const [connection, setConnection] = useState<Connection>({ state: "opening" });
  useEffect(() => {
    if (id) return library.open(id, (next) => setConnection((last) => sharingModels(last, next)));
  }, [library, id]);

  if (connection.state === "open")
    return (
      <ServicesContext value={connection.services}>
        <ManifestContext value={connection.manifest}>
          <TrainingWatch study={study} onTraining={onTraining}>
            <ReadOnlyContext value={connection.takeOver !== undefined}>
              <StudyFrame takeOver={connection.takeOver} />
            </ReadOnlyContext>
          </TrainingWatch>
        </ManifestContext>
      </ServicesContext>
    );

  const error = connection.state === "failed" ? connection.error : found.error;
  return (
    <>
      <Masthead />
      <main id="main" className="page" tabIndex={-1}>
        {error ? (
          <ErrorNotice
            title="The study is not open"
            error={error}
            action={
              <>
                <Button onPress={() => location.reload()}>Try again</Button>
                <LinkButton href="?">All studies</LinkButton>
              </>
            }
          />
        ) : (
          <Waiting label="Opening the study" progress={found.progress} />
        )}
      </main>
    </>
  );
}

/** Every manifest arrives as a fresh copy. Models that are as they were keep their identity. */
function sharingModels(last: Connection, next: Connection): Connection {
  if (last.state !== "open" || next.state !== "open") return next;
  const known = new Map(last.manifest.models.map((model) => [JSON.stringify(model), model]));
  const models = next.manifest.models.map((model) => known.get(JSON.stringify(model)) ?? model);
  return { ...next, manifest: { ...next.manifest, models } };
}
