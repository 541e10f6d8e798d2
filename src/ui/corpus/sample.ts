import sampleUrl from "../../corpus/generated/state-of-the-union.zip?url";
import type { InputFile } from "../../study/api/corpus";

/** The State of the Union addresses, with a table of their presidents and parties. */
export async function fetchSample(): Promise<InputFile> {
  const response = await fetch(sampleUrl);
  if (!response.ok) throw new Error(`The sample could not be fetched (${response.status}).`);
  return { path: "state-of-the-union.zip", data: await response.blob() };
}
