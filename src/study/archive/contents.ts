/** A backup holds everything. A shared copy holds nothing from which the texts could be rebuilt. */
export type CopyKind = "backup" | "shared";

export interface CopyOptions {
  kind?: CopyKind;
  /** Whether stars, notes, marks and concepts go in. They do, if absent. */
  notes?: boolean;
  /** Whether a shared copy names its documents. It does not, if absent. */
  names?: boolean;
  /** Whether a shared copy has the dossier's pins, which may quote the texts. It does not, if absent. */
  pins?: boolean;
  /** Whether a shared copy holds the senses that the user has worked on. It does not, if absent. */
  senses?: boolean;
}

export const MANIFEST_ENTRY = "wordtide.json";
export const CHECKSUMS_ENTRY = "SHA256SUMS";

export async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
