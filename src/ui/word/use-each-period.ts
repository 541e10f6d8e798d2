import { useEffect, useEffectEvent, useState } from "react";
import type { Task } from "../../study/api/calls";
import type { RemoteServices } from "../../study/library";
import { useServices } from "../frame/study-context";
import { useSubject } from "./subject";

interface Gathered<Row> {
  /** The periods that have answered so far. */
  rows: Row[];
  done: boolean;
  error?: unknown;
}

/**
 * Asks a slow question of one period after another. Rows show as they come, other questions get
 * their turn in between, and leaving the view ends the work.
 */
export function useEachPeriod<Row>(
  key: unknown[],
  ask: (services: RemoteServices, period: number, task: Task) => Promise<Row>,
): Gathered<Row> {
  const services = useServices();
  const subject = useSubject();
  const periods = subject.periods.length;
  const id = JSON.stringify([subject.key, key]);
  const [state, setState] = useState<Gathered<Row> & { id: string }>();
  const askOf = useEffectEvent((period: number, task: Task) => ask(services, period, task));

  useEffect(() => {
    let wanted = true;
    const stop = new AbortController();
    const gather = async (): Promise<void> => {
      const rows: Row[] = [];
      while (wanted && rows.length < periods) {
        rows.push(await askOf(rows.length, { signal: stop.signal }));
        if (wanted) setState({ id, rows: [...rows], done: rows.length === periods });
      }
    };
    gather().catch((error: unknown) => wanted && setState({ id, rows: [], done: true, error }));
    return () => {
      wanted = false;
      stop.abort();
    };
  }, [id, periods]);

  return state?.id === id ? state : { rows: [], done: false };
}
