import type { Overview } from "../../study/api/corpus";
import { useManifest } from "../frame/study-context";
import type { Result } from "../frame/use-load";
import { useResult } from "../frame/use-result";

/** The study's corpus under its present periods and filters. */
export function useOverview(): Result<Overview> {
  const { corpus, division } = useManifest();
  return useResult([corpus, division], (services) => services.corpus.overview(division));
}
