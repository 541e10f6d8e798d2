import { LIMITS, megabytes } from "../../limits";
import { linesOf, textOf } from "../sources/decode";
import { extensionOf } from "../sources/paths";
import { damaged, FileError } from "../sources/problem";
import type { Row } from "./columns";
import type { Findings, Source, TextSink } from "./format";
import { readTable, withSample } from "./table";

type Fields = Map<string, string>;

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Nested fields are named "meta.date". A list of paragraphs is one text. */
function fieldsOf(value: unknown, name = "", fields: Fields = new Map(), depth = 0): Fields {
  if (isObject(value)) {
    if (depth < 4)
      for (const [key, inner] of Object.entries(value))
        fieldsOf(inner, name ? `${name}.${key}` : key, fields, depth + 1);
  } else if (Array.isArray(value)) {
    if (name) fields.set(name, value.filter((item) => typeof item !== "object").join("\n"));
    else value.forEach((item, index) => fieldsOf(item, `Column ${index + 1}`, fields, depth + 1));
  } else if (value !== null) fields.set(name || "text", String(value));
  return fields;
}

/** A list, an object that holds one, pandas' object of columns, texts by their dates, or one record. */
function recordsIn(root: unknown): unknown[] {
  if (!isObject(root)) return Array.isArray(root) ? root : [root];
  const entries = Object.entries(root);
  const values = Object.values(root);
  const lists = values.filter(
    (value): value is unknown[] => Array.isArray(value) && isObject(value[0]),
  );
  if (lists.length > 0 && typeof root.text !== "string")
    return lists.reduce((a, b) => (b.length > a.length ? b : a));
  if (entries.length > 0 && entries.every(([key]) => /^\d{4}/.test(key)) && !values.some(isObject))
    return entries.flatMap(([date, texts]) => [texts].flat().map((text) => ({ date, text })));
  if (values.length === 0 || !values.every(isObject)) return [root];
  const rows = Object.keys(values[0]);
  if (!rows.every((row) => /^\d+$/.test(row)))
    return entries.map(([key, value]) => ({ key, ...(value as object) }));
  return rows.map((row) =>
    Object.fromEntries(entries.map(([key], column) => [key, values[column][row]])),
  );
}

async function* lineRecords(texts: AsyncIterable<string>): AsyncGenerator<Fields[]> {
  let number = 0;
  const parse = (line: string): Fields => {
    number++;
    try {
      return line.trim() ? fieldsOf(JSON.parse(line)) : new Map();
    } catch (error) {
      throw damaged(`JSON file, in line ${number}`, error);
    }
  };
  for await (const lines of linesOf(texts)) yield lines.map(parse);
}

async function* wholeRecords(texts: AsyncIterable<string>): AsyncGenerator<Fields[]> {
  let whole = "";
  for await (const text of texts)
    if ((whole += text).length > LIMITS.wholeFile)
      throw new FileError(
        `It is larger than the limit of ${megabytes(LIMITS.wholeFile)}. Save it as JSON Lines.`,
      );
  yield recordsIn(JSON.parse(whole)).map((record) => fieldsOf(record));
}

export async function readJson(source: Source, sink: TextSink): Promise<Findings> {
  const { path, opening } = source;
  const texts = textOf(source.chunks, source.choices.encoding);
  const byLine =
    extensionOf(path) === "json"
      ? /^\s*\{[^\n]*\}\s*\n\{/.test(opening)
      : !/^\s*(?:\[\s*\{|\{\s*\n)/.test(opening);
  const batches = withSample(byLine ? lineRecords(texts) : wholeRecords(texts));
  const first: Fields[] = (await batches.next()).value ?? [];
  const columns = [...new Set(first.flatMap((fields) => [...fields.keys()]))];
  async function* rows(): AsyncGenerator<Row[]> {
    const rowOf = (fields: Fields): Row => columns.map((name) => fields.get(name) ?? "");
    yield first.map(rowOf);
    for await (const records of batches) yield records.map(rowOf);
  }
  async function count(): Promise<number> {
    if (!byLine) return first.length;
    let records = 0;
    for await (const lines of linesOf(textOf(source.reopen(), source.choices.encoding)))
      if ((records += lines.filter((line) => line.trim()).length) > LIMITS.documents) break;
    return records;
  }
  return readTable(
    { rows: rows(), count, columns, unit: byLine ? "line" : "record" },
    source,
    sink,
  );
}
