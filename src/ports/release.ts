/** Smaller buffers are soon collected anyway. */
const LEAST_BYTES = 1 << 15;

let nowhere: MessagePort | undefined;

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
