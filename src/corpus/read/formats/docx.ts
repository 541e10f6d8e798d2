import { seekable, wholeOf } from "../sources/chunks";
import { textOf } from "../sources/decode";
import { zipEntries } from "../sources/zip";
import type { Findings, Source, TextSink } from "./format";
import { walkXml, type XmlVisitor } from "./markup";

const CHARACTERS = new Map([
  ["tab", " "],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);
/** A text box stands twice, the second time as a fallback. A moved passage stands at both its places. */
const REPEATED = ["Fallback", "moveFrom"];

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
      text += CHARACTERS.get(name) ?? "";
    },
    close(name) {
      if (REPEATED.includes(name)) repeated--;
      inText = false;
      if (name === "p") text += "\n";
    },
    text: (run) => void (text += inText ? run : ""),
  };
  await walkXml(textOf(body.open()), visitor, async () => {
    await sink.write(text);
    text = "";
  });
  await sink.end();
  return {};
}
