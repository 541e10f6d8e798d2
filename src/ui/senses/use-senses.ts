import {
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
  type UseQueryStatesReturn,
} from "nuqs";
import { useEffect, useRef, useState } from "react";
import {
  type Edit,
  type Inventory,
  SENSE_METHODS,
  type SenseQuestion,
} from "../../study/api/senses";
import type { RemoteServices } from "../../study/library";
import { useAction } from "../frame/use-result";

const KEYS = {
  /** How uses are chosen for coding. Absent while nobody codes. */
  code: parseAsStringLiteral(["both", "teach", "random"]),
  encoder: parseAsString,
  method: parseAsStringLiteral(SENSE_METHODS),
  near: parseAsString.withDefault(""),
  plot: parseAsStringLiteral(["share", "frequency"]).withDefault("share"),
};

export function useSensesView(): UseQueryStatesReturn<typeof KEYS> {
  return useQueryStates(KEYS, { history: "replace" });
}

/** Changes to a word's senses, each of which can be undone. */
export interface Editor {
  /** Rises with every change. */
  revision: number;
  /** These tell whether they succeeded. */
  edit(edit: Edit): Promise<boolean | undefined>;
  apply(
    change: (senses: RemoteServices["senses"]) => Promise<Inventory | null>,
  ): Promise<boolean | undefined>;
  undo?: () => void;
  busy: boolean;
  error?: unknown;
}

export function useEditor(question: SenseQuestion): Editor {
  const history = useRef<(Inventory | null)[]>([]);
  const [{ revision, steps }, setState] = useState({ revision: 0, steps: 0 });
  const action = useAction(async ({ senses }, _, change?: Parameters<Editor["apply"]>[0]) => {
    if (change) history.current.push(await change(senses));
    else if (history.current.length > 0) await senses.restore(question, history.current.pop()!);
    setState(({ revision }) => ({ revision: revision + 1, steps: history.current.length }));
    return true;
  });
  return {
    revision,
    edit: (edit) => action.run((senses) => senses.edit(question, edit)),
    apply: action.run,
    undo: steps > 0 ? () => void action.run() : undefined,
    busy: action.running,
    error: action.error,
  };
}

/** A value as it was at the last pause in its changes. */
export function useSettled<T>(value: T, pause: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), pause);
    return () => clearTimeout(timer);
  }, [value, pause]);
  return settled;
}

/** The query for one sense's uses. */
export function senseQuery(
  { query, encoder, method }: SenseQuestion,
  sense: string | number,
): string {
  return [`${query}#${sense}`, encoder, method].filter(Boolean).join("@");
}
