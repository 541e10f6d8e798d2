import { extensionOf, isSidecar } from "../sources/paths";
import { FileError } from "../sources/problem";
import { isHeaderLine } from "./columns";
import type { FormatReader } from "./format";

import { isConllu, isVertical, readConllu, readVertical } from "./tagged";

export interface Format {
  /** As the user knows it. */
  name: string;
  /** A reader's library is fetched only when such a file arrives. */
  load(): Promise<FormatReader>;
}

const FORMATS = {
  text: { name: "text", load: async () => (await import("./plain-text")).readPlainText },
  markdown: { name: "Markdown", load: async () => (await import("./plain-text")).readMarkdown },
  csv: { name: "CSV", load: async () => (await import("./csv")).readCsv },
  json: { name: "JSON", load: async () => (await import("./json")).readJson },
  xlsx: { name: "Excel", load: async () => (await import("./xlsx")).readXlsx },
  docx: { name: "Word", load: async () => (await import("./docx")).readDocx },
  pdf: { name: "PDF", load: async () => (await import("./pdf")).readPdf },
  html: { name: "HTML", load: async () => (await import("./html")).readHtml },
  tei: { name: "TEI", load: async () => (await import("./tei")).readTei },
  alto: { name: "ALTO", load: async () => (await import("./alto")).readAlto },
  mets: { name: "METS", load: async () => (await import("./alto")).readMets },
  conllu: { name: "CoNLL-U", load: async () => readConllu },
  vertical: { name: "word-a-line", load: async () => readVertical },
} satisfies Record<string, Format>;

const BY_EXTENSION: [pattern: RegExp, format: Format][] = [
  [/^(?:md|markdown)$/, FORMATS.markdown],
  [/^(?:csv|tsv|tab)$/, FORMATS.csv],
  [/^(?:json|jsonl|ndjson)$/, FORMATS.json],
  [/^(?:xlsx|xlsm)$/, FORMATS.xlsx],
  [/^docx$/, FORMATS.docx],
  [/^pdf$/, FORMATS.pdf],
  [/^(?:x?html?|hocr)$/, FORMATS.html],
  [/^conllu$/, FORMATS.conllu],
  [/^(?:vrt|vert|wlp)$/, FORMATS.vertical],
];

const BY_ROOT: [pattern: RegExp, format: Format][] = [
  [/^tei(?:\.2|corpus)?$/, FORMATS.tei],
  [/^alto$/, FORMATS.alto],
  [/^mets$/, FORMATS.mets],
  [/^html$/, FORMATS.html],
];

/** By the first bytes, in hexadecimal. */
const REFUSED: [signature: RegExp, message: string][] = [
  [
    /^d0cf11e0/,
    "It is an old or password-protected Office file. Save it as docx or xlsx, without a password.",
  ],
  [
    /^(?:89504e47|ffd8ff|47494638[37]9|49492a00|4d4d002a|0000000c6a50|52494646.{8}57454250)/,
    "It is an image, with no text layer. Put it through OCR first.",
  ],
  [
    /^(?:377abcaf|526172211a|425a683.314159|fd377a58|28b52ffd)/,
    "It is an archive other than zip or gzip. Unpack it first.",
  ],
  [/^7b5c727466/, "It is an RTF file. Save it as docx or as plain text."],
];

function refuseOtherScreens(extension: string, opening: string): void {
  const start = opening.slice(0, 2000);
  if (extension === "wordtide")
    throw new FileError("It is a Wordtide study. Open it from the start page.");
  if (
    /^(?:[^\t\n]{1,80}\t\d{4}\t\d+\t\d+\r?\n){3}|^[^\t\n]{0,80}\t\d{4},\d+,\d+|^(?:\d{4},\d+,\d+,\d+\r?\n){3}/.test(
      start,
    ) &&
    !/^\d+\t/.test(start)
  )
    throw new FileError(
      "It holds Google Ngram counts, not texts. The epochs timeline reads these.",
      "ngrams",
    );
  if (
    /^(?:vec|npy|kv)$/.test(extension) ||
    /^(?:\d+ \d+ ?\r?\n)?\S+(?: -?\d+\.\d+(?:e[-+]?\d+)?){5}/i.test(start) ||
    (extension === "bin" && (/^\d+ \d+\n/.test(start) || opening.slice(0, 40).includes("\0\0\0")))
  )
    throw new FileError(
      "It seems to hold word vectors, not texts. Vectors are imported as a model.",
      "vectors",
    );
}

function refuseBinary(opening: string): void {
  const start = opening.slice(0, 8000);
  const controls = start.match(/[^\t-\r -~\u0080-\uffff]/g) ?? [];
  if (controls.length <= Math.max(1, start.length / 50)) return;
  const zeros = controls.filter((control) => control === "\0").length;
  if (zeros < start.length * 0.6 && /(?:\p{L}\0){3}/u.test(start) && zeros > start.length / 4)
    throw new FileError(
      "It seems to be UTF-16 text without a byte-order mark. Choose its encoding.",
      "encoding",
    );
  throw new FileError("It is a binary file, not text.");
}

/** The name of a markup file's first element, without its prefix. */
function rootOf(opening: string): string | undefined {
  if (!/^\s*</.test(opening)) return;
  const markup = opening
    .split("<!--")
    .map((part, index) => (index ? part.slice(part.indexOf("-->") + 3) : part));
  const bare = markup.join("");
  return /<!doctype html/i.test(bare)
    ? "html"
    : /<(?:\w+:)?([a-z][\w.-]*)/i.exec(bare)?.[1].toLowerCase();
}

/** Tells a file's format by its contents and its extension, or says why it has none that is read. */
export function recognise(path: string, head: Uint8Array, opening: string): Format {
  const extension = extensionOf(path);
  const named = BY_EXTENSION.find(([pattern]) => pattern.test(extension))?.[1];
  if (isSidecar(path))
    throw new FileError(
      "By its name, it is about the corpus and no part of it. Rename it to have it read.",
      "sidecar",
    );
  if (head.length === 0) throw new FileError("It is empty.");
  const signature = Array.from(head.subarray(0, 12), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
  const refusal = REFUSED.find(([pattern]) => pattern.test(signature));
  if (opening.slice(200, 264).includes("\0ustar"))
    throw new FileError("It is a tar archive. Unpack it first.");
  if (refusal) throw new FileError(refusal[1]);
  if (opening.startsWith("%PDF-")) return FORMATS.pdf;
  if (named === FORMATS.pdf || named === FORMATS.xlsx || named === FORMATS.docx) return named;
  refuseOtherScreens(extension, opening);
  if (signature.startsWith("504b0304"))
    throw new FileError(
      `Files of the kind .${extension} are not read. Save it as docx, xlsx or plain text.`,
    );
  if (extension === "zip")
    throw new FileError("It is a damaged zip file (it does not start as one).");
  refuseBinary(opening);

  const root = rootOf(opening);
  const marked = BY_ROOT.find(([pattern]) => pattern.test(root ?? ""))?.[1];
  if (marked) return marked;
  if (named && named !== FORMATS.csv) return named;
  const lines = opening.split(/\r\n?|\n/, 400);
  if (lines.slice(0, 8).some(isHeaderLine)) return FORMATS.csv;
  if (isConllu(lines)) return FORMATS.conllu;
  if (extension !== "csv" && opening.includes("\t") && isVertical(lines)) return FORMATS.vertical;
  if (extension === "xml")
    throw new FileError(
      root
        ? `It is XML of the kind <${root}>. Only TEI, ALTO and METS are read.`
        : "It is a damaged XML file (it starts with no element).",
    );
  return named ?? FORMATS.text;
}
