import { InputError } from "./input-error";

/** The files of an encoder's folder. All but the adapter are as the Hugging Face hub has them. */
export const ENCODER_FILES = {
  config: "config.json",
  tokenizer: "tokenizer.json",
  model: "model.safetensors",
  adapter: "adapter.safetensors",
} as const;

export interface EncoderFile {
  name: string;
  size: number;
  sha256: string;
  /** At offset 0 of a buffer of their own. */
  read(position: number, length: number): Promise<Uint8Array>;
}

export interface EncoderIdentity {
  /** `english`, `multilingual`, or the name of the user's folder. */
  name: string;
  /** Of all its files, so it is the same on every machine. */
  digest: string;
  /** The model on the hub that one of ours is built on. */
  base?: { repository: string; revision: string };
}

export interface EncoderFiles extends Record<"config" | "tokenizer" | "model", EncoderFile> {
  adapter?: EncoderFile;
  identity: EncoderIdentity;
}

export function checkComplete(name: string, files: string[]): void {
  const { config, tokenizer, model } = ENCODER_FILES;
  const missing = [config, tokenizer, model].filter((file) => !files.includes(file));
  if (missing.length > 0)
    throw new InputError(`The encoder "${name}" lacks ${missing.join(" and ")}.`);
}

export function encoderOf(
  { name, base }: Omit<EncoderIdentity, "digest">,
  files: EncoderFile[],
): EncoderFiles {
  checkComplete(
    name,
    files.map(({ name }) => name),
  );
  const [config, tokenizer, model, adapter] = Object.values(ENCODER_FILES).map((wanted) =>
    files.find(({ name }) => name === wanted)!,
  );
  const digest = [config, tokenizer, model, adapter]
    .map((file) => file?.sha256.slice(0, 8))
    .join("");
  return { config, tokenizer, model, adapter, identity: { name, digest, base } };
}
