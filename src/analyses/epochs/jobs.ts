import { analyse } from "./analysis";

export const EPOCH_JOBS = { analyseEpochs: analyse };

export type EpochJobs = typeof EPOCH_JOBS;
