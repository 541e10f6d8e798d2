import type { Corpus } from "../../corpus/corpus";
import type { Period } from "../../corpus/periods";
import type { Embedding } from "../../model/embedding";
import { type Random, seededRandom } from "../../numeric/random";

const TOPICS = ["sea", "law", "farm", "war", "art", "coin"];
const LETTERS = [..."abcdefghijklmnop"];

/** Words such as `seaa` and `lawp`, sixteen to a topic. */
export const TOPIC_WORDS = TOPICS.map((topic) => LETTERS.map((letter) => topic + letter));

/**
 * Sentences of one topic each, with a little of the others. `guests` puts words of its own into
 * the middle of a topic's sentences.
 */
export function topicText(
  random: Random,
  sentences: number,
  guests: (topic: string) => string[] = () => [],
): string {
  const pick = <T>(list: T[]): T => list[Math.floor(random() * list.length)];
  return Array.from({ length: sentences }, () => {
    const topic = Math.floor(random() * TOPICS.length);
    const words = Array.from({ length: 10 }, () =>
      pick(random() < 0.8 ? TOPIC_WORDS[topic] : pick(TOPIC_WORDS)),
    );
    return `${words.toSpliced(5, 0, ...guests(TOPICS[topic])).join(" ")}.`;
  }).join(" ");
}

/** Vectors in which the words of a topic lie together, as training would leave them. */
export function topicEmbedding({ words, counts }: Corpus, periods: Period[]): Embedding {
  const dimensions = 12;
  const random = seededRandom(1);
  const vectors = Float32Array.from({ length: words.length * dimensions }, () => random() - 0.5);
  words.forEach((word, id) => {
    const topic = TOPIC_WORDS.findIndex((list) => list.includes(word));
    if (topic >= 0) vectors[id * dimensions + topic] += 3;
  });
  const rows = {
    words: Int32Array.from(words.keys()),
    counts,
    stable: new Uint8Array(words.length),
    vectors,
  };
  return {
    dimensions,
    words,
    aligned: true,
    periods: periods.map((period) => ({ ...period, ...rows })),
  };
}
