import { remarksOf } from "../library/answers";
import type { Lookup } from "../study/services/look-up";
import { printNotice } from "./output";

export function printRemarks(found: Pick<Lookup, "remarks">): void {
  for (const remark of remarksOf(found)) printNotice(remark);
}
