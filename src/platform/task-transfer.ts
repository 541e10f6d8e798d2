import { transferHandlers } from "comlink";
import type { Progress, Task } from "../ports/task";

// No signal can be sent to a worker, so a task goes as a channel: progress one way, cancelling the other.
transferHandlers.set("task", {
  canHandle: (value): value is Task => (value as Task | null)?.signal instanceof AbortSignal,
  serialize({ signal, onProgress }: Task) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Progress>) => onProgress?.(data);
    if (signal!.aborted) port1.postMessage("cancel");
    signal!.addEventListener("abort", () => port1.postMessage("cancel"));
    return [port2, [port2]];
  },
  deserialize(port: MessagePort): Task {
    const controller = new AbortController();
    port.onmessage = () => {
      controller.abort();
      port.close();
    };
    return { signal: controller.signal, onProgress: (progress) => port.postMessage(progress) };
  },
});
