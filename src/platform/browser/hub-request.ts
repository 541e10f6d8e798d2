const PATIENCE_MS = 15_000;

/**
 * The page may reach no other site, so a frame asks the hub: see hub-frame.js. Its sandbox gives it
 * an origin of its own, which shuts it out of the page and of the studies.
 */
export function fetchInFrame(
  url: string,
  from: number,
  signal?: AbortSignal,
): Promise<Pick<Response, "status" | "body">> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const frame = Object.assign(document.createElement("iframe"), { hidden: true });
    const { port1, port2 } = new MessageChannel();
    let stream: ReadableStreamDefaultController<Uint8Array<ArrayBuffer>>;
    const body = new ReadableStream({
      start: (controller) => (stream = controller),
      cancel: close,
    });
    // A frame that fails to load says nothing.
    const silence = setTimeout(fail, PATIENCE_MS);

    function close(): void {
      clearTimeout(silence);
      signal?.removeEventListener("abort", fail);
      port1.close();
      frame.remove();
    }
    function fail(): void {
      const error = new Error("The request failed.");
      close();
      stream.error(error);
      reject(error);
    }

    signal?.addEventListener("abort", fail);
    port1.onmessage = ({ data }) => {
      if (data === "begun") clearTimeout(silence);
      else if (data === "failed") fail();
      else if (typeof data === "number") resolve({ status: data, body });
      else if (data) stream.enqueue(data);
      else {
        stream.close();
        close();
      }
    };
    frame.sandbox.add("allow-scripts");
    frame.src = "download.html";
    frame.onload = () => frame.contentWindow?.postMessage({ url, from }, "*", [port2]);
    document.body.append(frame);
  });
}
