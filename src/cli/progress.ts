import { SingleBar } from "cli-progress";
import type { Task } from "../ports/task";
import { printable } from "./output";

/** Shows a bar on standard error while `work` runs. In a log it is a line every few seconds. */
export async function withProgress<T>(work: (task: Task) => Promise<T>): Promise<T> {
  const bar = new SingleBar({
    stream: process.stderr,
    format: "{bar} {percentage}%  {task}",
    barsize: 24,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: process.stderr.isTTY,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  let started = false;
  try {
    return await work({
      onProgress({ task: label, done }) {
        const task = printable(label);
        if (started) bar.update(done, { task });
        else bar.start(1, done, { task });
        started = true;
      },
    });
  } finally {
    bar.stop();
  }
}
