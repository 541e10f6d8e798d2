import "../src/platform/node/relaxed-simd";

import { parentPort, workerData } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import { decompress } from "../src/platform/node/decompress";
import { readDisk } from "../src/platform/node/read-disk";
import { streamEndpoint } from "../src/platform/node/stream-endpoint";
import { storeAt } from "../src/platform/node/workplace";
import { createJobs } from "../src/study/jobs";

// A thread, or else a process that a launcher started.
const place = workerData ?? { folder: process.argv[2] };
const jobs = createJobs(storeAt(place), readDisk, decompress);
if (parentPort) expose(jobs, nodeEndpoint(parentPort));
else {
  const { endpoint, ended } = streamEndpoint(process.stdin, process.stdout, place.folder);
  expose(jobs, endpoint);
  void ended.then(() => process.exit());
}
