import type { TextJobs, WithoutChunks } from "../../corpus/text/jobs";
import { collectExcerpts } from "./excerpts";
import { growForest } from "./forest";
import { calibrate, weighExcerpts } from "./frequency-dater";

export const DATING_SCANS = { collectExcerpts, weighExcerpts };
export const DATING_JOBS = { growForest, calibrateDater: calibrate };

export type DatingJobs = TextJobs & WithoutChunks<typeof DATING_SCANS> & typeof DATING_JOBS;
