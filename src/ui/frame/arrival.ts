import { useEffect, useEffectEvent } from "react";
import type { InputFile } from "../../study/api/corpus";

/** What the user brought to the start page, on its way to the new study. */
export type Arrival = { files: InputFile[] } | { sample: true };

let waiting: Arrival | undefined;

export function handOver(arrival: Arrival): void {
  waiting = arrival;
}

/** Calls `receive` once, if the study was made a moment ago for these files or for the sample. */
export function useArrival(receive: (arrival: Arrival) => void): void {
  const deliver = useEffectEvent(receive);
  useEffect(() => {
    const arrival = waiting;
    waiting = undefined;
    if (arrival) deliver(arrival);
  }, []);
}
