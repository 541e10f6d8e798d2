import { parentPort, workerData } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import { decompress } from "../src/platform/node/decompress";
import { readDisk } from "../src/platform/node/read-disk";
import { storeAt } from "../src/platform/node/workplace";
import { createJobs } from "../src/study/jobs";

expose(createJobs(storeAt(workerData), readDisk, decompress), nodeEndpoint(parentPort!));
