import fc from "fast-check";
import { expect, test } from "vitest";
import { bagPlanFor, contextsGathered, MOST_USES, rowsIn } from "./bag-plan";
import { frequentWords } from "./vocabulary";

const zipf = (words, top) =>
  Array.from({ length: words }, (_, rank) => Math.ceil(top / (rank + 1)));

test("a corpus whose bags fit takes no turns", () => {
  const rows = Array(8).fill(frequentWords(zipf(20_000, 1e5), 5));
  expect(bagPlanFor(rows, 4, 1)).toMatchObject({ turns: [], usesKept: MOST_USES });
});

test("billions of words take turns within the memory, and fewer on more threads", () => {
  const rows = Array(8).fill(frequentWords(zipf(30_000, 3e7), 5));
  const plans = [2, 8, 32].map((threads) => bagPlanFor(rows, 4, threads));
  expect(plans.map(({ turns }) => turns.length)).toEqual([10, 3, 0]);
  expect(plans[0].contexts).toBeLessThan(contextsGathered(rows, 4, MOST_USES) / 4);
});

test("every row has one turn, which passes the room by a word at most", () => {
  const period = fc.array(fc.nat(900), { minLength: 40, maxLength: 40 });
  fc.assert(
    fc.property(fc.array(period, { minLength: 1, maxLength: 4 }), fc.nat(9000), (counts, extra) => {
      const rows = counts.map((own) => frequentWords(own, 5));
      const word = rows.length * 2 * MOST_USES;
      const room = word + extra;
      const { turns } = bagPlanFor(rows, 1, 1, room);
      fc.pre(turns.length > 0);
      const held = turns.map((turn) => rows.map((own) => rowsIn(own, turn)));
      rows.forEach(({ words }, period) =>
        expect(held.flatMap((own) => [...own[period].words]).sort()).toEqual([...words].sort()),
      );
      for (const own of held) expect(contextsGathered(own, 1, MOST_USES)).toBeLessThan(room + word);
    }),
    { seed: 1 },
  );
});
