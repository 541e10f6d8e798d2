import { InvalidArgumentError, Option } from "commander";
import { parseYear } from "../corpus/read/dates/written-date";

/** A parser for an option that takes a whole number. */
export function integer(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
  return (text) => {
    const value = /^-?\d+$/.test(text) ? Number(text) : NaN;
    if (!(value >= min && value <= max))
      throw new InvalidArgumentError(`It must be a whole number ${range}.`);
    return value;
  };
}

/** A parser for an option that takes a year. */
export function year(text: string): number {
  const value = parseYear(text);
  if (value === undefined)
    throw new InvalidArgumentError("It must be a year, such as 1914 or 44BC.");
  return value;
}

/** A parser for an option that may be given several times. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function threadsOption(): Option {
  return new Option("--threads <n>", "worker threads (default: one for each core)").argParser(
    integer(1, 256),
  );
}

export function forceOption(): Option {
  return new Option("--force", "replace what is already there");
}

export function modelOption(): Option {
  return new Option("--model <name>", "which of the study's models (default: the newest)");
}

export function encoderOption(): Option {
  return new Option(
    "--encoder <name>",
    "read uses closely with english or multilingual, which are downloaded once, or with a folder's",
  );
}

export function pair(example: string): (text: string, earlier?: string[]) => string[] {
  return (text, earlier) => {
    if (!sides(text)[0]) throw new InvalidArgumentError(`Write it as ${example}.`);
    return repeatable(text, earlier);
  };
}

/** "a=b" as its two sides. The left is empty if there is no sign. */
export function sides(text: string): [left: string, right: string] {
  const sign = text.lastIndexOf("=");
  return [text.slice(0, Math.max(0, sign)).trim(), text.slice(sign + 1).trim()];
}
