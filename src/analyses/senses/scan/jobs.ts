import { advanceScan } from "./sampler";
import { startScan } from "./start";

export const SCAN_JOBS = { startScan, advanceScan };

export type ScanJobs = typeof SCAN_JOBS;
