import type { Passage } from "../../../corpus/text/passages";
import type { Text } from "../../../corpus/text/text";
import { range } from "../../../numeric/indices";
import { seededRandom, shuffle } from "../../../numeric/random";

const PASSAGES = 160;
/** Places are drawn a few at a time from one stretch, since each stretch is read from storage. */
const DRAWN = { stretches: 80, each: 8 };
/** So many of a corpus's commonest words are passed over, if enough others are found. */
const COMMONEST = 150;

/** Uses of ordinary words from all over the texts, and always the same ones. */
export async function ordinaryPassages(text: Text, reach: number): Promise<Passage[]> {
  const { chunks, words } = text.corpus;
  const spans = chunks
    .flatMap(({ spans }, chunk) => spans.map((span) => ({ span, chunk })))
    .filter(({ span }) => text.periodOf[span.document] >= 0 && span.end > span.start);
  if (spans.length === 0) return [];
  const random = seededRandom(1);
  const below = (count: number): number => Math.floor(random() * count);
  const places = range(0, DRAWN.stretches).flatMap((at) => {
    const { span, chunk } = spans[Math.floor(((at + random()) * spans.length) / DRAWN.stretches)];
    return range(0, DRAWN.each).map(() => ({
      chunk,
      position: span.start + below(span.end - span.start),
    }));
  });
  const common = new Set(words.slice(0, COMMONEST));
  const isDull = ({ match }: Passage): number =>
    Number(common.has(match.toLowerCase()) || !/\p{L}/u.test(match));
  const passages = shuffle(await text.quote(text.usesAt(places), reach), random);
  return passages.sort((a, b) => isDull(a) - isDull(b)).slice(0, PASSAGES);
}
