import { groupBy, range } from "../../numeric/indices";
import type { Task } from "../../ports/task";
import { BREAK } from "../corpus";
import { byDocument } from "../text/partition";
import { type Stretch, stretchesOf } from "../text/stretches";
import type { Text } from "../text/text";
import { wordAt } from "../words/word-ids";
import type { FileReport } from "./report";

/** Words as the corpus holds them. Null stands where something was left out. */
export type StoredWords = (string | null)[];

/** What was made of all the files of one format. */
export interface FormatSample {
  format: string;
  files: number;
  tokens: number;
  commonest: string[];
  passages: { source: string; place: (typeof PLACES)[number]; words: StoredWords }[];
}

/** Headers and licences are found at the ends of a text, and markup throughout. */
const PLACES = ["start", "middle", "end"] as const;
const COMMONEST = 40;
const PASSAGE_WORDS = 50;
/** Of a format with more words, only some of the documents are counted. */
const COUNTED_WORDS = 2_000_000;

/** So many words from a document. `place` is 0 for its start, and 1 for its end. */
export async function wordsAt(
  { corpus, pool }: Text,
  document: number,
  place: number,
  length: number,
): Promise<StoredWords> {
  const stretches = stretchesOf(corpus, [document]).get(document)!;
  const { key, start, end }: Stretch = stretches[Math.round((stretches.length - 1) * place)];
  const from = start + Math.round(Math.max(0, end - start - length) * place);
  const tokens = await pool
    .lane(0)
    .readStretch({ key, start: from, end: Math.min(end, from + length) });
  return Array.from(tokens, (token) => (token === BREAK ? null : wordAt(corpus, token)));
}

/** The largest format first. */
export async function samplesByFormat(
  text: Text,
  files: FileReport[],
  task?: Task,
): Promise<FormatSample[]> {
  const { documents, words } = text.corpus;
  const formatOf = new Map(files.map(({ path, format }) => [path, format]));
  const formats = [
    ...groupBy(range(0, documents.length), (at) => formatOf.get(documents.seriesOf(at).file)!),
  ].map(([format, members]) => ({
    format,
    members,
    tokens: members.reduce((sum, at) => sum + documents.tokensOf(at), 0),
  }));
  const groupOf = new Int32Array(documents.length).fill(-1);
  formats.forEach(({ members, tokens }, group) => {
    for (let at = 0; at < members.length; at += Math.ceil(tokens / COUNTED_WORDS))
      groupOf[members[at]] = group;
  });
  const counts = await text.count(
    byDocument(text.corpus, groupOf),
    formats.length,
    { of: words.length },
    task,
  );

  const samples = formats.map(async ({ format, members, tokens }, group) => {
    const { uses } = counts[group];
    const used = range(0, uses.length).filter((word) => uses[word] > 0);
    const long = members.filter((at) => documents.tokensOf(at) >= PASSAGE_WORDS);
    const shown = long.length > 0 ? long : members;
    const isBrief = members.length === 1 && tokens <= PASSAGE_WORDS * PLACES.length;
    const passages = PLACES.slice(0, isBrief ? 1 : undefined).map(async (place, at) => {
      const document = shown[Math.round(((shown.length - 1) * at) / 2)];
      const read = await wordsAt(
        text,
        document,
        at / 2,
        PASSAGE_WORDS * (isBrief ? PLACES.length : 1),
      );
      return { source: text.shortName(documents.nameOf(document)), place, words: read };
    });
    return {
      format,
      files: new Set(members.map((at) => documents.seriesOf(at).file)).size,
      tokens,
      commonest: used
        .sort((a, b) => uses[b] - uses[a])
        .slice(0, COMMONEST)
        .map((word) => words[word]),
      passages: await Promise.all(passages),
    };
  });
  return (await Promise.all(samples)).sort((a, b) => b.tokens - a.tokens);
}
