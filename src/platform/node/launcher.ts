import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { StartWorker } from "../worker-link";
import { streamEndpoint } from "./stream-endpoint";

/** A worker ends with its input. One that is still in a queue, or at work, gets a signal after so long. */
const PATIENCE_MS = 2000;

/**
 * Starts each worker as `LAUNCHER node SCRIPT FOLDER`, wherever the launcher puts it, and speaks to it
 * through its standard streams and that folder. So nothing listens on the network.
 */
export function launchWorker(launcher: string, script: URL, folder: string): StartWorker {
  return (onDeath) => {
    const program = [process.execPath, fileURLToPath(script), folder];
    const child = spawn("sh", ["-c", `exec ${launcher} "$@"`, "sh", ...program], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    const closed = once(child, "close").then(
      ([status, signal]) => onDeath(`"${launcher}" ended with ${signal ?? `status ${status}`}.`),
      (error: Error) => onDeath(error.message),
    );
    // Its death is told above.
    child.stdin.on("error", () => undefined);
    const { endpoint, ended } = streamEndpoint(child.stdout, child.stdin, folder);
    ended.catch((error: Error) => onDeath(error.message));
    return {
      endpoint,
      async stop() {
        child.stdin.end();
        const timer = setTimeout(() => child.kill(), PATIENCE_MS);
        await closed;
        clearTimeout(timer);
      },
    };
  };
}
