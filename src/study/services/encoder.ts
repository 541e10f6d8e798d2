import { Encoder } from "../../analyses/contexts/encoder/encoder";
import type { EncoderFiles } from "../../ports/encoder-files";
import { InputError } from "../../ports/input-error";
import type { Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import { stopWordsOf } from "./source";

const opened = new WeakMap<EncoderFiles, Promise<Encoder>>();

/** The English encoder would give plausible figures for any language. */
export async function isForeign(study: OpenStudy): Promise<boolean> {
  return (await stopWordsOf(study)).language !== "eng";
}

/** The encoder of this name, whose `points(text, uses, task)` turns any uses into points. */
export async function encoderFor(
  study: OpenStudy,
  name: string,
  task: Task = {},
): Promise<Encoder> {
  const { host, pool } = study;
  study.requireTexts();
  if (!host.encoder) throw new InputError("No encoder can be used here.");
  if (name === "english" && (await isForeign(study)))
    throw new InputError("These texts do not seem to be in English. Use the multilingual encoder.");
  const files = await host.encoder(name, task);
  if (!opened.has(files)) opened.set(files, Encoder.open(files, pool));
  return opened.get(files)!;
}
