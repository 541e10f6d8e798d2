import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import type { StartWorker } from "../worker-link";

export function startThread(script: URL, workerData: unknown): StartWorker {
  return (onDeath) => {
    // Some of a host program's flags, such as --input-type, would keep a worker from starting.
    const worker = new Worker(script, { workerData, execArgv: [] });
    worker.on("error", (error) => onDeath(error.message));
    worker.on("exit", (code) => onDeath(`it ended with status ${code}.`));
    return {
      endpoint: nodeEndpoint(worker),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      stop: () => worker.terminate(),
    };
  };
}
