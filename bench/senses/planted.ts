import { groupBy } from "../../src/numeric/indices";
import type { Services } from "../../src/study/services";

/** Each record is a word, the share of its uses that became another word's, and from which year. */
export async function benchPlanted(
  { study, senses }: Services,
  records: Record<string, string>[],
): Promise<string[]> {
  const { id: model, periods } = study.model();
  const lines: string[] = [];
  const abrupt = records.filter(({ onset }) => Number(onset));
  for (const [share, planted] of groupBy(abrupt, ({ share }) => Math.ceil(4 * Number(share)) / 4)) {
    let found = 0;
    for (const { word, onset } of planted) {
      const period = periods.findIndex(({ to }) => to >= Number(onset));
      const view = await senses.view({ model, query: word });
      found += Number(view.senses.some(({ arrives }) => Math.abs(arrives! - period) <= 1));
    }
    lines.push(
      `Shares over ${share - 0.25} and up to ${share}: ${found} of ${planted.length} are found and dated within one period.`,
    );
  }

  const { words } = await study.corpus();
  const planted = new Set(records.map(({ word }) => word));
  const controls = abrupt.map(({ word }) =>
    words.slice(words.indexOf(word)).find((other) => !planted.has(other) && planted.add(other))!,
  );
  let dated = 0;
  for (const query of controls) {
    const view = await senses.view({ model, query });
    dated += Number(view.senses.some(({ arrives, departs }) => (arrives ?? departs) !== undefined));
  }
  return [
    ...lines,
    `Of ${controls.length} words as common with nothing planted, ${dated} have a sense that comes or goes.`,
  ];
}
