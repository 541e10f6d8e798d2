import * as docx from "docx";
import { sum } from "simple-statistics";
import type { Block, Document } from "./blocks";
import { widthOf } from "./compose";

/** Within the margins of A4 and of Letter: in twentieths of a point, and in pixels. */
const PAGE = { twips: 9000, width: 600, height: 760 };
/** A figure's labels are then about as large as the small type around it. */
const FIGURE_SCALE = 0.85;
/** A table with no more rows than this stays on one page. */
const UNBROKEN_ROWS = 16;
const TWIPS_A_LETTER = 80;
const HEADINGS = ["Title", "Heading1", "Heading2"] as const;
const [SERIF, SANS, INK] = ["Georgia", "Arial", "1E2329"];

const style = (
  id: string,
  run: docx.IRunStylePropertiesOptions,
  paragraph?: docx.IParagraphStylePropertiesOptions,
): docx.IParagraphStyleOptions => ({ id, name: id, basedOn: "Normal", run, paragraph });
const headingStyle = (size: number, before: number) => ({
  run: { font: SERIF, size, bold: true, color: INK },
  paragraph: { keepNext: true, spacing: { before, after: 120 } },
});

const STYLES: docx.IStylesOptions = {
  default: {
    document: { run: { font: SERIF, size: 21 }, paragraph: { spacing: { after: 120 } } },
    title: headingStyle(40, 0),
    heading1: headingStyle(30, 480),
    heading2: headingStyle(23, 320),
  },
  paragraphStyles: [
    { id: "Normal", name: "Normal", quickFormat: true },
    style("Finding", { bold: true }, { keepNext: true }),
    style("Note", { italics: true }, { keepNext: true }),
    style(
      "Small",
      { font: SANS, size: 17, color: "4D555E" },
      { spacing: { before: 120, after: 120 } },
    ),
    style("Quote", {}, { indent: { left: 500, right: 500 }, keepNext: true }),
    style("Source", { font: SANS, size: 17, color: "4D555E" }, { indent: { left: 500 } }),
    style("Code", { font: "Courier New", size: 17 }, { indent: { left: 250 } }),
    style("Cell", { font: SANS, size: 15 }, { spacing: { before: 20, after: 20 } }),
  ],
};
const PROSE = { strong: "Finding", note: "Note", small: "Small" };

/** XML forbids most control characters, and OCR is full of them. */
const legal = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
const run = (text: string, options?: docx.IRunOptions): docx.TextRun =>
  new docx.TextRun({ ...options, text: legal(text) });
const paragraph = (style: string | undefined, ...children: docx.ParagraphChild[]): docx.Paragraph =>
  new docx.Paragraph({ style, children });

function table({ rows, numeric }: Extract<Block, { kind: "table" }>): docx.Table {
  // Each column has the least that it needs, and those that wrap share what is left.
  const [least, whole] = [undefined, Infinity].map((most) =>
    numeric.map((_, column) => TWIPS_A_LETTER * widthOf(rows, column, most)),
  );
  const share = Math.min(1, (PAGE.twips - sum(least)) / (sum(whole) - sum(least) || 1));
  const columnWidths = least.map((width, at) => Math.floor(width + share * (whole[at] - width)));
  const rule = { style: "single", size: 2, color: "CCD1D6" } as const;
  const cell = (text: string, column: number, row: number): docx.TableCell =>
    new docx.TableCell({
      width: { size: columnWidths[column], type: "dxa" },
      children: [
        new docx.Paragraph({
          style: "Cell",
          alignment: numeric[column] ? "right" : undefined,
          indent: numeric[column - 1] && !numeric[column] ? { left: TWIPS_A_LETTER } : undefined,
          keepNext: rows.length <= UNBROKEN_ROWS && row < rows.length - 1,
          children: [run(text, { bold: row === 0 })],
        }),
      ],
    });
  return new docx.Table({
    columnWidths,
    width: { size: sum(columnWidths), type: "dxa" },
    layout: "fixed",
    margins: { left: 60, right: 60 },
    borders: { ...docx.TableBorders.NONE, top: rule, bottom: rule, insideHorizontal: rule },
    rows: rows.map(
      (row, index) =>
        new docx.TableRow({
          tableHeader: index === 0 || undefined,
          cantSplit: true,
          children: row.map((text, column) => cell(text, column, index)),
        }),
    ),
  });
}

function written(block: Block): docx.FileChild | docx.FileChild[] {
  switch (block.kind) {
    case "heading":
      return paragraph(HEADINGS[block.level - 1], run(block.text));
    case "paragraph":
      return paragraph(block.style && PROSE[block.style], run(block.text));
    case "code":
      return paragraph(
        "Code",
        ...block.text.split("\n").map((line, at) => run(line, { break: Math.sign(at) })),
      );
    case "table":
      return table(block);
    case "passage":
      return [
        paragraph("Quote", run(block.before), run(block.match, { bold: true }), run(block.after)),
        paragraph("Source", run(block.source)),
      ];
    case "figure": {
      const { png, width, height } = block;
      const scale = Math.min(FIGURE_SCALE, PAGE.width / width, PAGE.height / height);
      const name = legal(block.title);
      const image = new docx.ImageRun({
        type: "png",
        data: png,
        transformation: { width: width * scale, height: height * scale },
        altText: { name, description: name },
      });
      return new docx.Paragraph({ keepNext: true, children: [image] });
    }
  }
}

export async function toDocx({ title, blocks }: Document): Promise<ArrayBuffer> {
  const number = new docx.TextRun({ children: [docx.PageNumber.CURRENT] });
  const footer = new docx.Paragraph({ style: "Small", alignment: "center", children: [number] });
  return docx.Packer.toArrayBuffer(
    new docx.Document({
      title: legal(title),
      creator: "Wordtide",
      lastModifiedBy: "Wordtide",
      styles: STYLES,
      sections: [
        {
          footers: { default: new docx.Footer({ children: [footer] }) },
          children: blocks.flatMap(written),
        },
      ],
    }),
  );
}
