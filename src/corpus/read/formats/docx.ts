import { seekable, wholeOf } from "../sources/chunks";
import { linesOf, textOf } from "../sources/decode";
import { zipEntries } from "../sources/zip";
import type { Findings, Source, TextSink } from "./format";
import { xmlSteps, type XmlVisitor } from "./markup";
import { writeProse } from "./plain-text";

const CHARACTERS = new Map([
  ["tab", " "],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);
/** A text box stands again as a fallback, a moved passage at its old place, and a word as its ruby. */
const REPEATED = ["Fallback", "moveFrom", "rt"];

/** The body, a paragraph a line. Notes, comments, running heads and deleted text are left out. */
export async function readDocx({ chunks }: Source, sink: TextSink): Promise<Findings> {
  const entries = await zipEntries(seekable(new Blob([await wholeOf(chunks)])));
  const body = entries.find(({ path }) => /^word\/document\d*\.xml$/.test(path));
  if (!body) throw new Error("it has no body");
  let text = "";
  let inText = false;
  let repeated = 0;
  const visitor: XmlVisitor = {
    open(name) {
      if (REPEATED.includes(name)) repeated++;
      inText = name === "t" && repeated === 0;
      if (repeated === 0) text += CHARACTERS.get(name) ?? "";
    },
    close(name) {
      if (REPEATED.includes(name)) repeated--;
      inText = false;
      if (name === "p") text += "\n";
    },
    text: (run) => void (text += inText ? run : ""),
  };
  async function* texts(): AsyncGenerator<string> {
    const steps = xmlSteps(textOf(body!.open()), visitor);
    while (!(await steps.next()).done) {
      yield text;
      text = "";
    }
  }
  return writeProse(linesOf(texts()), sink);
}
