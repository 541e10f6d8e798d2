import { InputError } from "../ports/input-error";
import type { Model } from "./model";

function isTaken(models: Model[], wanted: string): boolean {
  return models.some(({ name }) => name === wanted);
}

/** Lists and `--model` tell models apart by name alone. */
export function checkModelName(others: Model[], name: string): void {
  if (isTaken(others, name))
    throw new InputError(`The study already has a model named “${name}”. Choose another name.`);
}

/** `name`, with a number after it if another model has it. */
export function freeModelName(others: Model[], name: string): string {
  let free = name;
  for (let number = 2; isTaken(others, free); number++) free = `${name} (${number})`;
  return free;
}

/** "Model 3", with a number above that of any other. */
export function numberedModelName(others: Model[]): string {
  const numbers = others.map(({ name }) => Number(/^Model (\d{1,9})\b/.exec(name)?.[1] ?? 0));
  return `Model ${Math.max(others.length, ...numbers) + 1}`;
}
