import { version } from "../../../package.json";
import type { OwnFacet } from "../../corpus/own-facets";
import { describeScope } from "../../corpus/text/scope";
import { groupBy } from "../../numeric/indices";
import { describeFindings } from "../methods/findings";
import type { Methods } from "../methods/paragraph";
import { figure, list } from "../methods/prose";
import { bibtexOf, softwareEntry } from "./bibtex";
import type { Block, Document } from "./blocks";
import { commandLine, STUDY_FILE } from "./command";
import type { Logged } from "./log";
import type { Pin, PinContent, Table } from "./pin";

/** About how many characters fit across a page of small type, and the most that a column asks for. */
const PAGE_LETTERS = 112;
export const COLUMN_LETTERS = 24;
const NAMES = { figure: "Figure", table: "Table", verdict: "Verdict", passage: "Passage" };

export interface DossierFacts {
  name: string;
  provenance?: string;
  pins: (Pin & { content: PinContent })[];
  /** Methods are absent for a model that has been deleted. */
  models: { name: string; methods?: Methods }[];
  ownFacets: OwnFacet[];
  logs: { model: string; entries: Logged[] }[];
}

const heading = (level: 1 | 2 | 3, text: string): Block => ({ kind: "heading", level, text });
const prose = (text: string, style?: "strong" | "note" | "small"): Block[] =>
  text.split("\n").flatMap((line) => (line.trim() ? { kind: "paragraph", text: line, style } : []));
const section = (title: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [heading(2, title), ...blocks] : [];
const code = (args?: string[]): Block[] =>
  args ? [{ kind: "code", text: commandLine(args) }] : [];

function shown(cell: Table["rows"][0][0]): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell !== "number" || Number.isInteger(cell)) return String(cell ?? "");
  if (Math.abs(cell) < 1e-4) return cell.toExponential(1);
  return String(Math.abs(cell) < 100 ? Number(cell.toPrecision(3)) : Number(cell.toFixed(1)));
}

/** A table that is pinned as it was seen has its numbers written out. */
function isFigure(cell: Table["rows"][0][0]): boolean {
  return typeof cell === "number" || /^[-−+<]?[\d.,]+%?$/.test(String(cell));
}

/** The characters that a column takes if its header wraps, and its cells do beyond `most`; or if nothing wraps. */
export function widthOf(
  [header, ...body]: string[][],
  column: number,
  most = COLUMN_LETTERS,
): number {
  const words = most < Infinity ? header[column].split(" ") : [header[column]];
  const texts = [...words, ...body.map((row) => row[column])];
  return 3 + Math.min(most, Math.max(...texts.map(({ length }) => length)));
}

/** A table too wide for the page goes on below itself, with the columns that name its rows again. */
function tableBlocks({ rows, total }: Table): Block[] {
  const texts = rows.map((row) => row.map(shown));
  const numeric = rows[0].map((_, at) => rows.slice(1).every((row) => isFigure(row[at] ?? 0)));
  const keys = numeric[0] && numeric.length > 1 ? [0, 1] : [0];
  const bands = [[...keys]];
  for (let column = keys.length; column < numeric.length; column++) {
    const band = bands.at(-1)!;
    const width = [...band, column].reduce((sum, at) => sum + widthOf(texts, at), 0);
    if (width > PAGE_LETTERS && band.length > keys.length) bands.push([...keys, column]);
    else band.push(column);
  }
  const cut = total >= rows.length ? `The first ${rows.length - 1} of ${figure(total)} rows.` : "";
  return [
    ...bands.flatMap((band, index): Block[] => [
      ...prose(index > 0 ? "Further columns of the same rows:" : cut, "small"),
      {
        kind: "table",
        rows: texts
          .map((row) => band.map((at) => row[at]))
          .filter((row, at) => index === 0 || at === 0 || row.slice(keys.length).some(Boolean)),
        numeric: band.map((at) => numeric[at]),
      },
    ]),
  ];
}

function contentBlocks(content: PinContent, title: string): Block[] {
  switch (content.kind) {
    case "figure":
      return [{ ...content, title }, ...prose(content.caption, "small")];
    case "table":
      return tableBlocks(content.data);
    case "verdict":
      return [
        ...prose(content.headline, "strong"),
        ...content.lines.flatMap((line) => prose(line)),
      ];
    case "passage":
      return [content];
  }
}

export function composeDossier(facts: DossierFacts): Document {
  const { name, provenance, pins, models, ownFacets, logs } = facts;
  const items = pins.map((pin, index) => {
    const number = pins.slice(0, index + 1).filter(({ kind }) => kind === pin.kind).length;
    return { ...pin, label: `${NAMES[pin.kind]} ${number}` };
  });
  const evidence = items.flatMap(({ label, title, note, content, model, scope }) => [
    heading(3, `${label}. ${title}`),
    ...prose(note, "note"),
    ...contentBlocks(content, title),
    // A figure's caption says so itself.
    ...prose(
      scope && content.kind !== "figure" ? `Only these texts count: ${describeScope(scope)}.` : "",
      "small",
    ),
    ...prose(model && models.length > 1 ? `With the model “${model.name}”.` : "", "small"),
  ]);
  const methods = models.flatMap(({ name, methods }) => [
    ...(models.length > 1 || !methods ? [heading(3, `The model “${name}”`)] : []),
    ...prose(
      methods?.paragraph ?? "It has been deleted, so the study no longer says how it was made.",
    ),
  ]);
  // They are otherwise in a model's methods.
  if (!models.some(({ methods }) => methods))
    methods.push(
      ...[
        provenance ?? "",
        ...describeFindings(pins.flatMap(({ command }) => command?.[0] ?? [])),
      ].flatMap((text) => prose(text)),
    );
  const members = ownFacets.flatMap(({ name, groups }) =>
    groups.map((group) => [name, group.name, group.members.join(", ")]),
  );
  const groups =
    members.length > 0
      ? tableBlocks({ rows: [["Facet", "Group", "Members"], ...members], total: members.length })
      : [];
  const run = logs.filter(({ entries }) => entries.length > 0);
  const log = run.flatMap(({ model, entries }) => [
    ...(run.length > 1 ? [heading(3, `With the model “${model}”`)] : []),
    ...entries.flatMap(({ text, command }) => [...prose(text), ...code(command)]),
  ]);
  const lines = groupBy(
    items.filter(({ kind }) => kind !== "passage"),
    ({ command, view }) => (command ? commandLine(command) : `&${view}`),
  );
  const repeats = [...lines].flatMap(([text, own]): Block[] => [
    ...prose(`${list(own.map(({ label }) => label))}${own[0].command ? "" : ", in the app"}:`),
    { kind: "code", text },
  ]);
  const data = items.flatMap(({ label, content }) =>
    content.kind === "figure" && content.data
      ? [heading(3, `The data of ${label}`), ...tableBlocks(content.data)]
      : [],
  );
  const references = [
    ...new Set(models.flatMap(({ methods }) => methods?.references ?? [])),
  ].sort();
  const bibtex = [...references.map(bibtexOf), softwareEntry(version)].join("\n\n");
  const lead = (text: string, blocks: Block[]): Block[] =>
    blocks.length > 0 ? [...prose(text, "small"), ...blocks] : [];

  return {
    title: name,
    blocks: [
      heading(1, name),
      ...prose(
        `A dossier made with Wordtide ${version}. Each item is as it was when it was pinned.`,
        "small",
      ),
      ...section("Evidence", evidence),
      ...section("Methods", [...methods, ...groups]),
      ...section(
        "Comparisons that were run",
        lead(
          "Every test of the whole vocabulary, of groups and of axes whose result the study holds, whether or not anything was pinned from it. No p or q allows for the other tests in this list.",
          log,
        ),
      ),
      ...section(
        "Repeating the results",
        lead(
          `The commands read a backup of the study, saved as ${STUDY_FILE}, and print the numbers behind each item. Where there is no command, open the study in the app and add the line to the page's address.`,
          repeats,
        ),
      ),
      ...section(
        "References",
        references.flatMap((reference) => prose(reference)),
      ),
      ...section("BibTeX", [{ kind: "code", text: bibtex }]),
      ...section("Data", data),
    ],
  };
}
