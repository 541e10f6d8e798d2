/** A worker died. What was stored before is whole, and the pool starts another when it is next asked. */
export class WorkerError extends Error {
  override name = "WorkerError";
}
