import { describeScope, type Lookup, type Source } from "../../study/api/words";

// These go into captions, so that a saved figure says what it rests on.

export function vectorNote({ vectors, label }: Lookup): string {
  if (vectors === "mean")
    return `The vectors of “${label}” are the mean of its words' trained vectors.`;
  if (vectors === "trained") return `The vectors of “${label}” are those that the model trained.`;
  return `The vectors of “${label}” are inferred from the contexts of its uses, and set among the whole model's words.`;
}

export function scopeNote({ scope }: Source): string {
  return scope ? ` Only these texts count: ${describeScope(scope)}.` : "";
}
