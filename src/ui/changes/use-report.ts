import type { ChangeQuestion, ChangeReport } from "../../study/services/change";
import type { Result } from "../frame/use-load";
import { useResult } from "../frame/use-result";

export function useReport(question?: ChangeQuestion): Result<ChangeReport> {
  return useResult([question], question && (({ changes }, task) => changes.report(question, task)));
}
