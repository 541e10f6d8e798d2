import english from "../../../encoders/english.json";
import englishAdapter from "../../../encoders/english.safetensors?url";
import multilingual from "../../../encoders/multilingual.json";
import multilingualAdapter from "../../../encoders/multilingual.safetensors?url";
import type { EncoderFile } from "../../ports/encoder-files";

export const HUB = "https://huggingface.co";

export type PinnedFile = Omit<EncoderFile, "read">;

/** One of our encoders: a model on the hub, and an adapter that ships with Wordtide. */
export interface Pin {
  repository: string;
  revision: string;
  files: PinnedFile[];
  adapter: PinnedFile;
  adapterUrl: string;
}

export const PINS = new Map<string, Pin>([
  ["english", { ...english, adapterUrl: englishAdapter }],
  ["multilingual", { ...multilingual, adapterUrl: multilingualAdapter }],
]);

export function urlOf({ repository, revision }: Pin, file: PinnedFile, hub = HUB): string {
  return `${hub}/${repository}/resolve/${revision}/${file.name}`;
}

/** A user's folder cannot pass for one of ours. */
export function ownName(folder: string): string {
  return PINS.has(folder) ? `${folder} (own)` : folder;
}
