const [GARBAGE_BYTES, PROMPT_BYTES] = [8 << 20, 128 << 20];

const since: { bytes: number; prompt?: ArrayBuffer } = { bytes: 0 };

/**
 * Bytes that have gone into a Blob or come out of one stay in memory until a full collection, which they
 * do nothing to bring on. A large buffer prompts one, and takes no memory, since it is never written.
 */
export function countGarbage(bytes: number): void {
  if ((since.bytes += bytes) < GARBAGE_BYTES) return;
  since.bytes = 0;
  since.prompt = new ArrayBuffer(PROMPT_BYTES);
}
