import type { StartedWorker, StartWorker } from "../worker-link";

export function linked(worker: Worker, onDeath: (cause: string) => void): StartedWorker {
  worker.addEventListener("error", (event) => {
    // Unhandled, the error would go on to the worker that started this one.
    event.preventDefault();
    onDeath(event.message || "its script could not be loaded.");
  });
  return { endpoint: worker, stop: () => worker.terminate() };
}

/** The worker reads `name` as `self.name`. */
export function startWebWorker(script: string, name = ""): StartWorker {
  return (onDeath) => {
    // A worker inherits the page's content security policy from a blob, but not from a URL.
    const source = `import ${JSON.stringify(new URL(script, import.meta.url).href)};`;
    const loader = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const { endpoint, stop } = linked(new Worker(loader, { type: "module", name }), onDeath);
    return {
      endpoint,
      stop() {
        stop();
        URL.revokeObjectURL(loader);
      },
    };
  };
}
