// Writes small files in the formats that are read, for tests.
import { strToU8, zipSync } from "fflate";

type Content = string | Uint8Array;

export function zipOf(files: Record<string, Content>): Uint8Array {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "string" ? strToU8(content) : content,
  ]);
  return zipSync(Object.fromEntries(entries));
}

export function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

type Cell = string | number | { day: number };

/** `{ day }` is a day number that is formatted as a date. */
export function xlsxOf(sheets: Record<string, Cell[][]>, properties = ""): Uint8Array {
  const cell = (value: Cell, place: string): string => {
    if (typeof value === "object") return `<c r="${place}" s="1"><v>${value.day}</v></c>`;
    if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
    return `<c r="${place}" t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  };
  const row = (cells: Cell[], at: number): string =>
    `<row r="${at + 1}">${cells.map((value, column) => cell(value, "ABCDEF"[column] + (at + 1))).join("")}</row>`;
  const each = (write: (name: string, id: number) => string): string =>
    Object.keys(sheets).map(write).join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  return zipOf({
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><workbookPr ${properties}/><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, id) => `<Relationship Id="r${id}" Type="${type}/worksheet" Target="worksheets/sheet${id + 1}.xml"/>`)}<Relationship Id="s" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, id) => [
        `xl/worksheets/sheet${id + 1}.xml`,
        `<worksheet><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`,
      ]),
    ),
  });
}

export function docxOf(body: string): Uint8Array {
  return zipOf({
    "word/document.xml": `<w:document xmlns:w="w"><w:body>${body}</w:body></w:document>`,
  });
}

const HELVETICA = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>";
/** Shift_JIS, through character maps that the file does not hold. */
export const MINCHO = `<< /Type /Font /Subtype /Type0 /BaseFont /Mincho /Encoding /90ms-RKSJ-H /DescendantFonts [
  << /Type /Font /Subtype /CIDFontType0 /BaseFont /Mincho /FontDescriptor << /FontName /Mincho /Flags 6 >>
  /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >> ] >>`;

/** One page with these lines. Without any it has no text layer, like a scan. */
export function pdfOf(lines: string[], font = HELVETICA): string {
  const content = `BT /F 12 Tf 14 TL 72 720 Td ${lines.map((line) => `(${line}) Tj T*`).join(" ")} ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>",
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    font,
  ];
  let file = "%PDF-1.4\n";
  let table = "xref\n0 6\n0000000000 65535 f \n";
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${file}${table}trailer << /Size 6 /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
}

export function teiOf(source: string, text: string): string {
  const encoding = `<publicationStmt><date when="2021-04-09"/></publicationStmt>`;
  return `<?xml version="1.0"?>\n<TEI><teiHeader><fileDesc>${encoding}<sourceDesc>${source}</sourceDesc></fileDesc></teiHeader><text>${text}</text></TEI>`;
}
