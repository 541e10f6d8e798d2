import type { Lookup } from "../study/services/look-up";
import { printNotice } from "./output";

/** Says why a query finds nothing, or less than the user may expect. */
export function printRemarks({ remarks }: Pick<Lookup, "remarks">): void {
  for (const { kind, text, see } of remarks) {
    const offer = kind === "joined" ? "See" : "Near spellings:";
    printNotice(see.length > 0 ? `${text} ${offer} ${see.join(", ")}.` : text);
  }
}
