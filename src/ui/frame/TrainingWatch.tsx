import { type ReactNode, useEffect, useRef, useState } from "react";
import type { TrainingStatus } from "../../study/services/training";
import { Dialog } from "../kit/Dialog";
import { Masthead } from "./Masthead";
import { TrainingContext, useServices } from "./study-context";
import { navigate, useView } from "./view";

export interface TrainingWatchProps {
  study: string;
  /** Told the study while it trains, and undefined otherwise. */
  onTraining: (study?: string) => void;
}

/** Follows training whichever screen is showing, and asks before leaving the study would end it. */
export function TrainingWatch(props: TrainingWatchProps & { children: ReactNode }): ReactNode {
  const { study, onTraining, children } = props;
  const services = useServices();
  const [status, setStatus] = useState<TrainingStatus | null>(null);
  useEffect(() => void services.training.watch(setStatus), [services]);

  const training = status !== null;
  useEffect(() => {
    if (!training) return;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", ask);
    onTraining(study);
    return () => {
      removeEventListener("beforeunload", ask);
      onTraining(undefined);
    };
  }, [training, study, onTraining]);

  const leaving = useView().study !== study;
  const lastAddress = useRef("");
  useEffect(() => {
    if (new URLSearchParams(location.search).get("study") === study)
      lastAddress.current = location.search;
  });

  if (!leaving) return <TrainingContext value={status}>{children}</TrainingContext>;
  return (
    <>
      <Masthead />
      <Dialog
        title="Leave while a model is training?"
        onClose={() => navigate(lastAddress.current)}
        confirm={{ label: "Stop training and leave", onPress: () => onTraining(undefined) }}
      >
        <p>
          Training runs only while its study is open. You can resume it later, from its last
          checkpoint.
        </p>
      </Dialog>
    </>
  );
}
