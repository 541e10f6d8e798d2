/** Smaller buffers are soon collected anyway. */
const LEAST_BYTES = 1 << 15;
const [GARBAGE_BYTES, PROMPT_BYTES] = [8 << 20, 128 << 20];

const isChromium = "userAgentData" in (globalThis.navigator ?? {});
const garbage: { bytes: number; prompt?: ArrayBuffer } = { bytes: 0 };
let nowhere: MessagePort | undefined;

/**
 * Chromium holds bytes that have been in a Blob or a message until a full collection, which they do
 * nothing to bring on. A large buffer prompts one, and takes no memory there, since it is never written.
 */
export function countGarbage(bytes: number): void {
  if (!isChromium || (garbage.bytes += bytes) < GARBAGE_BYTES) return;
  garbage.bytes = 0;
  garbage.prompt = new ArrayBuffer(PROMPT_BYTES);
}

/**
 * Gives back the memory of arrays that nothing will read again, and empties every view of their buffers.
 * Left to the garbage collector, it would be held until the next full collection: for ever, in an idle worker.
 */
export function release(...arrays: ArrayBufferView[]): void {
  for (const array of arrays) {
    const buffer = array.buffer as ArrayBuffer & { transfer?(length: number): ArrayBuffer };
    if (buffer.byteLength < LEAST_BYTES) continue;
    if (buffer.transfer) buffer.transfer(0);
    else {
      // Node 20 has no `transfer`, but frees at once what is sent to a closed port.
      if (!nowhere) (nowhere = new MessageChannel().port1).close();
      nowhere.postMessage(null, [buffer]);
    }
  }
}

/** The same, for arrays that came from another thread. */
export function releaseReceived(...arrays: ArrayBufferView[]): void {
  const bytes = arrays.reduce((sum, { byteLength }) => sum + byteLength, 0);
  release(...arrays);
  countGarbage(bytes);
}
