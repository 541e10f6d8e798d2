import type { Result } from "../frame/use-load";
import { useResult } from "../frame/use-result";
import { useSubject } from "./subject";

/** By period. Null where neither the texts nor the vectors say. */
export type Uses = (number | null)[];

/** The term's uses, and then those of any other queries. */
export function useUses(others: string[] = []): Result<Uses[]> {
  const { key, source, term } = useSubject();
  return useResult([key, others], ({ texts }, task) =>
    texts.uses(source, [term.query, ...others], task),
  );
}
