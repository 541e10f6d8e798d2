import type { Comparison } from "../../study/api/changes";
import type { WordReport } from "../../study/services/change";
import type { Result } from "../frame/use-load";
import { useResult } from "../frame/use-result";

export interface WordProps {
  model: string;
  word: string;
  /** Over all periods, if absent. */
  comparison?: Comparison;
}

export function useReport(model: string, comparison: Comparison, word: string): Result<WordReport> {
  return useResult([model, comparison, word], ({ changes }, task) =>
    changes.report(model, comparison, word, task),
  );
}
