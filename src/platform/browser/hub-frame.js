// The whole script of download.html. It fetches the pinned files, and nothing else that it is told to.
/* global PINNED */
onmessage = async ({ data: { url, from }, ports: [port] }) => {
  try {
    if (origin !== "null" || !PINNED.includes(url) || !Number.isSafeInteger(from))
      throw new Error("Refused");
    port.postMessage("begun");
    const headers = from ? { Range: `bytes=${from}-` } : {};
    const response = await fetch(url, { headers, credentials: "omit", cache: "no-store" });
    port.postMessage(response.status);
    const reader = response.body.getReader();
    for (let read; !(read = await reader.read()).done;) port.postMessage(read.value);
    port.postMessage(null);
  } catch {
    port.postMessage("failed");
  }
};
