import { readRecords } from "../../corpus/read/records";
import type { Quotation } from "../../corpus/text/text";
import { groupBy } from "../../numeric/indices";
import { inert } from "../../ports/csv";
import { InputError } from "../../ports/input-error";
import { type Code, edited, type Inventory, nameOf, senseNamed, UNCLEAR } from "./inventory";
import type { Reading } from "./reading";

/** A use's id, and a sense as the file names it. */
export interface WrittenCode {
  use: string;
  sense: string;
}

/**
 * Reads a table of codes. A row names its use by `id` or DURel's `identifier`, or else by `document`
 * and `start`, and its sense by `sense` or DWUG's `cluster`. Rows without a sense are passed over.
 */
export async function readCodes(
  reading: Reading,
  name: string,
  content: string,
): Promise<WrittenCode[]> {
  const records = readRecords(name, content);
  const [first = {}] = records;
  const id = ["id", "identifier"].find((column) => column in first);
  const sense = ["sense", "cluster"].find((column) => column in first);
  if (!sense || !(id || ("document" in first && "start" in first)))
    throw new InputError(
      `${name} needs a header and rows, with the columns document, start and sense, or id and sense.`,
    );

  const { uses, text } = reading;
  const byDocument = groupBy(uses.indices(), (use) => uses.document(use));
  const named = groupBy(byDocument.keys(), (document) =>
    baseName(text.corpus.documents.nameOf(document)),
  );
  const codes: WrittenCode[] = [];
  for (const [at, record] of records.entries()) {
    const refusal = (reason: string): InputError =>
      new InputError(`${name}, row ${at + 2}: ${reason}`);
    if (!record[sense].trim()) continue;
    // DWUG's cluster for what nobody could judge.
    const written =
      sense === "cluster" && record[sense].trim() === "-1" ? "unclear" : record[sense].trim();
    if (id) {
      if (reading.usesOf(record[id]).length === 0)
        throw refusal(`"${record[id]}" is no use of this word in these texts.`);
      codes.push({ use: record[id], sense: written });
      continue;
    }
    const alike = named.get(baseName(record.document)) ?? [];
    const ending = (document: number): string => `/${text.corpus.documents.nameOf(document)}`;
    const exact = alike.filter((document) => ending(document) === `/${record.document}`);
    const fitting =
      exact.length > 0
        ? exact
        : alike.filter((document) => ending(document).endsWith(`/${record.document}`));
    if (fitting.length === 0)
      throw refusal(`no document called "${record.document}" uses this word.`);
    if (fitting.length > 1)
      throw refusal(`several documents are called "${record.document}". Give its folder too.`);
    if (!/^\d+$/.test(record.start.trim()))
      throw refusal(`its start, "${record.start}", is no whole number.`);
    const own = byDocument.get(fitting[0])!;
    const gaps = (await text.offsets(uses.pick(own))).map((offset) =>
      Math.abs(offset - Number(record.start)),
    );
    codes.push({
      use: reading.idOf(own[gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b)))]),
      sense: written,
    });
  }
  if (codes.length === 0) throw new InputError(`${name} gives no use a sense.`);
  return codes;
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** DURel's and DWUG's `uses.csv`, which is tab-separated and has no quoting. `grouping` is the period. */
export function durelFile(
  lemma: string,
  uses: (Quotation & { year: number; grouping: number })[],
): string {
  const plain = (text: string): string => text.replace(/\s+/g, " ");
  const rows = uses.map(({ id, year, grouping, source, ...passage }) => {
    const parts = [
      plain(passage.before).trimStart(),
      plain(passage.match),
      plain(passage.after).trimEnd(),
    ];
    // Nothing is quoted, so a context must not start as a formula does.
    if (/^[=+\-@＝＋－＠"]/.test(parts.join(""))) parts[0] = `… ${parts[0]}`;
    const [start, length, rest] = parts.map((part) => [...part].length);
    const places = [`${start}:${start + length}`, `0:${start + length + rest}`];
    return [
      inert(plain(lemma)),
      "",
      year,
      grouping,
      id,
      inert(plain(source)),
      parts.join(""),
      ...places,
    ];
  });
  const header = [
    "lemma",
    "pos",
    "date",
    "grouping",
    "identifier",
    "description",
    "context",
    "indexes_target_token",
    "indexes_target_sentence",
  ];
  return [header, ...rows].map((row) => `${row.join("\t")}\n`).join("");
}

export function codeOf({ senses }: Inventory, { use, sense }: WrittenCode): Code {
  if (sense.toLowerCase() === UNCLEAR) return { use, sense: null };
  const named = senseNamed(senses, sense);
  if (named) return { use, sense: named.id };
  throw new InputError(
    `“${sense}” is none of the senses: ${[...senses.map(nameOf), UNCLEAR].join(", ")}.`,
  );
}

/** With these codes, and a new sense for each name that it lacks. */
export function withCodes(inventory: Inventory, written: WrittenCode[]): Inventory {
  for (const { sense: name } of written) {
    const isKnown = [UNCLEAR, ...inventory.senses.map(nameOf)].some(
      (known) => known.toLowerCase() === name.toLowerCase(),
    );
    if (!isKnown) inventory = edited(inventory, { kind: "add", name });
  }
  return edited(inventory, { kind: "code", codes: written.map((code) => codeOf(inventory, code)) });
}
