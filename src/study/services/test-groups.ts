import { topicEmbedding, topicText } from "../../analyses/change/test-texts";
import type { OwnFacet } from "../../corpus/own-facets";
import { inputFiles } from "../../corpus/test-corpus";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { memoryStudy } from "../memory-study";
import type { Services } from "../services";

const members = (bloc: string, letters: string): string[] => [...letters].map((one) => bloc + one);
export const COUNTRY: OwnFacet = { name: "country", origin: { part: 1 }, groups: [] };
export const BLOC: OwnFacet = {
  name: "bloc",
  origin: { facet: "country" },
  groups: [
    { name: "East", members: members("E", "abcdefgh") },
    { name: "West", members: members("W", "abcdefgh") },
  ],
};

/**
 * Sixteen countries speak in four decades, and the first of each bloc five times as often. The blocs
 * converge on "peace" and stay apart on "freedom". One country alone has its own sense of "habit".
 * "tide" passes from the sea to war, and "modem" takes over from "telex" in the third decade.
 */
export function plantedSpeeches(): Record<string, string> {
  const random = seededRandom(1);
  const files: Record<string, string> = {};
  for (const decade of range(0, 4))
    for (const country of BLOC.groups.flatMap((group) => group.members))
      for (const speech of range(0, country[1] === "a" ? 5 : 1)) {
        const east = country[0] === "E";
        const guests = (topic: string): string[] =>
          Object.entries({
            peace: east && random() > decade / 3 ? "war" : "law",
            freedom: east ? "farm" : "coin",
            habit: country === "Ea" ? "art" : "sea",
            tide: random() < decade / 3 ? "war" : "sea",
            [decade < 2 ? "telex" : "modem"]: "art",
          }).flatMap(([word, own]) => (own === topic ? word : []));
        files[`${country}_${1950 + 10 * decade + speech}.txt`] = topicText(random, 40, guests);
      }
  return files;
}

/** With vectors as training would leave them. */
export async function plantedStudy(
  files = plantedSpeeches(),
  ownFacets = [COUNTRY, BLOC],
): Promise<Services & { model: string }> {
  const services = memoryStudy();
  await services.corpus.add(inputFiles(files));
  const { corpus, periods } = await services.study.text();
  services.study.embedding = async () => topicEmbedding(corpus, periods);
  const model = await services.training.create({ backend: "wasm" });
  for (const facet of ownFacets) await services.facets.set(undefined, facet);
  return { ...services, model };
}
