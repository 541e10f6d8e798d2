// A small corpus with one drifting word, and ways to train on it, for the training service's tests.
import { type DatedTexts, testFiles } from "../../corpus/test-corpus";
import type { Embedding } from "../../model/embedding";
import { seededRandom } from "../../numeric/random";
import type { Settings } from "../../training/settings";
import { memoryStudy } from "../memory-study";
import type { Training } from "../model";
import type { TrainingStatus } from "./training";

type Services = ReturnType<typeof memoryStudy>;

const topic = (name: string): string[] => [..."abcdefghijklmn"].map((letter) => name + letter);
export const TOPICS = ["farm", "ship", "bank", "army"].map(topic);

/** Sentences that keep to a topic. "drift" belongs to one of them. */
function decade(seed: number, home: number, sentences = 1200): string {
  const random = seededRandom(seed);
  const pick = <T>(list: T[]): T => list[Math.floor(random() * list.length)];
  return Array.from({ length: sentences }, () => {
    const words = pick(TOPICS);
    return Array.from({ length: 12 }, () =>
      pick(words === TOPICS[home] ? [...words, "drift"] : words),
    ).join(" ");
  }).join(".\n");
}

// The 1870s are missing.
export const TEXTS: DatedTexts = [
  [1850, decade(1, 0)],
  [1860, decade(2, 0)],
  [1880, decade(3, 1)],
];
export const SMALL = { dimensions: 12, passes: 4, iterations: 5, subsampling: 1 };

export async function studyOf(texts = TEXTS, threads = 2): Promise<Services> {
  const services = memoryStudy({ threads });
  await services.corpus.add(testFiles(texts));
  return services;
}

export async function trained(
  services: Services,
  settings: Partial<Settings> = {},
  watched = false,
): Promise<Partial<Training> & { id: string; embedding: Embedding }> {
  const id = await services.training.create({ settings: { ...SMALL, ...settings } });
  await services.training.run(id, watched);
  return {
    id,
    embedding: await services.study.embedding(id),
    ...services.study.model(id).training,
  };
}

/** Calls `act` once, when the run has finished so many iterations. */
export function after(
  services: Services,
  iterations: number,
  act: (status: TrainingStatus) => void,
): void {
  let acted = false;
  services.training.watch((status) => {
    if (acted || status?.history.length !== iterations) return;
    acted = true;
    act(status);
  });
}

export const topicsOf = (neighbours: { word: string }[]): string[] => [
  ...new Set(neighbours.map(({ word }) => word.slice(0, 4))),
];
