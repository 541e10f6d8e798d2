import { unzipSync } from "fflate";
import { getDocumentProxy } from "unpdf";
import { wholeOf } from "../sources/chunks";
import { linesOf } from "../sources/decode";
import { FileError } from "../sources/problem";
import type { Findings, Source, TextSink } from "./format";
import { writeProse } from "./plain-text";

/** Gives PDF.js the character maps that Chinese, Japanese and Korean files name but do not hold. */
class CharacterMaps {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const { CHARACTER_MAPS } = await import("./generated/character-maps");
    const zip = Uint8Array.from(atob(CHARACTER_MAPS), (byte) => byte.charCodeAt(0));
    const map = unzipSync(zip, { filter: ({ name }) => name === filename })[filename];
    if (!map) throw new Error(`it needs ${filename}`);
    return map;
  }
}

const OPTIONS = {
  verbosity: 0,
  stopAtErrors: true,
  disableFontFace: true,
  cMapPacked: true,
  useWorkerFetch: false,
  standardFontDataUrl: undefined,
  cMapUrl: undefined,
  BinaryDataFactory: CharacterMaps,
};

export async function readPdf({ chunks }: Source, sink: TextSink): Promise<Findings> {
  const pdf = await getDocumentProxy(await wholeOf(chunks), OPTIONS).catch((error: Error) => {
    if (error.name !== "PasswordException") throw error;
    throw new FileError("It is encrypted. Save a copy without its password.");
  });
  const pages = pdf.numPages;
  let scanned = 0;
  async function* texts(): AsyncGenerator<string> {
    for (let number = 1; number <= pages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const text = items
        .map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : ""))
        .join("");
      page.cleanup();
      if (/\p{L}/u.test(text)) yield `${text.trim()}\n`;
      else scanned++;
    }
  }
  const findings = await writeProse(linesOf(texts()), sink).finally(() =>
    pdf.loadingTask.destroy(),
  );
  if (scanned === pages)
    throw new FileError("It is a scan without a text layer. Put it through OCR first.");
  if (scanned > 0)
    findings.notes?.push(`No text layer was found on ${scanned} of its ${pages} pages.`);
  return findings;
}
