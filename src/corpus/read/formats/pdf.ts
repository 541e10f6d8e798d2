import { getDocumentProxy } from "unpdf";
import { wholeOf } from "../sources/chunks";
import { storable } from "../sources/decode";
import { FileError } from "../sources/problem";
import type { Findings, Source, TextSink } from "./format";

export async function readPdf({ chunks }: Source, sink: TextSink): Promise<Findings> {
  const options = { verbosity: 0, stopAtErrors: true, disableFontFace: true };
  const pdf = await getDocumentProxy(await wholeOf(chunks), options).catch((error: Error) => {
    if (error.name !== "PasswordException") throw error;
    throw new FileError("It is encrypted. Save a copy without its password.");
  });
  const pages = pdf.numPages;
  let scanned = 0;
  try {
    for (let number = 1; number <= pages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const text = items
        .map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : ""))
        .join("");
      page.cleanup();
      if (/\p{L}/u.test(text)) await sink.write(storable(`${text.trim()}\n`));
      else scanned++;
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
  if (scanned === pages)
    throw new FileError("It is a scan without a text layer. Put it through OCR first.");
  await sink.end();
  return {
    notes: scanned > 0 ? [`No text layer was found on ${scanned} of its ${pages} pages.`] : [],
  };
}
