import { hasChanged } from "../../analyses/change/score";
import type { Note } from "../../analyses/change/notes";
import type { ChangeTable, WordChange } from "../../analyses/change/table";
import { parseKey } from "../../ports/keys";
import { getRecord, putRecord, type Store } from "../../ports/store";
import type { Manifest } from "../manifest";

/** Version 1 called a change large if it was among this share of the words, and had this size. */
const LARGE = { share: 0.1, size: 0.25 };

type StoredChange = Pick<
  WordChange,
  "word" | "uses" | "units" | "p" | "q" | "score" | "size" | "atMost" | "timing" | "direction"
> & { excess: number; asides: Note[] };

/** Version 1 measured change in another way. Only a study without texts cannot measure it anew. */
export async function upgradeChanges(store: Store, { hasTexts }: Manifest): Promise<void> {
  const keys = (await store.list("")).map(({ key }) => key);
  for (const key of keys.filter((key) => parseKey(key)?.kind === "changes")) {
    if (hasTexts) await store.remove(key);
    else await putRecord(store, key, asShown(await getRecord<ChangeTable>(store, key)));
  }
}

function asShown(table: ChangeTable): ChangeTable {
  const stored = table.words as unknown as StoredChange[];
  if (stored[0]?.asides === undefined) return table;
  const excesses = Float64Array.from(stored, ({ excess }) => excess).sort();
  const least = excesses[Math.floor((1 - LARGE.share) * excesses.length)];
  const words = stored.map((change): WordChange => {
    const { word, uses, units, p, q, score, size, atMost, timing, direction } = change;
    const large = size >= LARGE.size && change.excess >= least;
    return {
      ...{
        word,
        uses,
        units,
        p,
        q,
        score,
        size,
        atLeast: change.excess,
        atMost,
        timing,
        direction,
      },
      finding: !hasChanged(change) ? "none" : large ? "large" : "ordinary",
      notes: change.asides,
    };
  });
  return { ...table, words };
}
