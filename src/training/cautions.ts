import type { Period } from "../corpus/periods";
import type { Settings } from "./settings";
import type { TrainingSet } from "./training-set";

const FEW_WORDS = 200;

/** What the user should know of the periods before trusting a model of them. */
export function periodCautions(
  periods: readonly Period[],
  { rows }: TrainingSet,
  { minCount }: Settings,
): string[] {
  const labelsWith = (test: (words: number) => boolean): string =>
    periods
      .filter((_, index) => test(rows[index].words.length))
      .map(({ label }) => label)
      .join(", ");
  const [empty, thin] = [
    labelsWith((words) => words === 0),
    labelsWith((words) => words > 0 && words < FEW_WORDS),
  ];
  return [
    periods.length === 1 &&
      "There is only one period, so the model shows neighbours but no change.",
    empty && `No word has ${minCount} uses in ${empty}, so there are no vectors there.`,
    thin &&
      `Fewer than ${FEW_WORDS} words have ${minCount} uses in ${thin}, so neighbours there say little.`,
  ].filter((caution) => typeof caution === "string" && caution !== "") as string[];
}
