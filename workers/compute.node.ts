import { parentPort, workerData } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import { decompress } from "../src/platform/node/decompress";
import { fileStore } from "../src/platform/node/file-store";
import { readDisk } from "../src/platform/node/read-disk";
import { createJobs } from "../src/study/jobs";

expose(createJobs(fileStore(workerData), readDisk, decompress), nodeEndpoint(parentPort!));
