import { expect, test } from "vitest";
import { testEmbedding } from "../../model/test-embedding";
import { spaceOf } from "../../model/word-space";
import { principalPlane } from "../../numeric/plane";
import { seededRandom } from "../../numeric/random";
import { movementOf } from "./movement";
import { allTimeRow, analogyTable } from "./neighbour-table";
import { overviewOf as overviewOfTracks } from "./overview";
import { stationAt, trackOf } from "./track";

const overviewOf = (space, terms) =>
  overviewOfTracks(
    space,
    terms.map((one) => trackOf(space, one)),
  );
const term = (...words) => ({ label: words.join("+"), words });

/** Three topics of 40 words. "mover" goes from the first to the second; "gap" misses a period. */
function drifting({ aligned = true, count = 100 } = {}) {
  const random = seededRandom(7);
  const noise = (size) => Array.from({ length: 24 }, () => (random() - 0.5) * size);
  const add = (a, b) => a.map((value, i) => value + b[i]);
  const topics = [noise(2), noise(2), noise(2)];
  const homes = topics.flatMap((topic, t) =>
    Array.from({ length: 40 }, (_, i) => [`${"abc"[t]}${i}`, add(topic, noise(1))]),
  );
  const periods = [0, 1, 2, 3].map((period) =>
    [
      ...homes,
      ["mover", topics[period >> 1]],
      ["still", topics[2]],
      ...(period === 1 ? [] : [["gap", topics[2]]]),
    ].map(([word, home]) => [word, add(home, noise(0.15)), count]),
  );
  return spaceOf(testEmbedding(periods, aligned));
}

function travel({ paths: [{ stops }], landmarks }) {
  const across = landmarks.map(({ x }) => x);
  return (stops.at(-1).x - stops[0].x) / (Math.max(...across) - Math.min(...across));
}

test("a word that changed crosses its map from its early neighbours to its late ones", () => {
  const { trajectory } = overviewOf(drifting(), [term("mover")]);
  expect(travel(trajectory)).toBeGreaterThan(0.6);
  expect(trajectory.paths[0].movement).toMatchObject({ from: [0, 0], to: [3, 3], exceeds: 1 });
  for (const { word, x, when, lasting } of trajectory.landmarks)
    expect([x < 0, when < 1.5, lasting]).toEqual([word[0] === "a", word[0] === "a", false]);
  expect(overviewOf(drifting(), [term("mover")]).trajectory).toEqual(trajectory);
});

test("a word that did not change stays put among lasting neighbours", () => {
  const { trajectory } = overviewOf(drifting(), [term("still")]);
  const { distance, typical } = trajectory.paths[0].movement;
  expect(travel(trajectory)).toBeLessThan(0.15);
  expect(distance).toBeLessThan(2 * typical);
  expect(trajectory.landmarks.slice(0, 15).every(({ lasting }) => lasting)).toBe(true);
});

test("thin periods are pooled at each end before a move is measured", () => {
  const { embedding } = drifting({ count: 60 });
  const periods = embedding.periods.flatMap((period) => [period, period]);
  const space = spaceOf({ ...embedding, periods });
  const movement = movementOf(space, trackOf(space, term("mover")));
  expect(movement).toMatchObject({ from: [0, 1], to: [6, 7], peers: 122, exceeds: 1 });
});

test("vectors without counts still get a scale, and are not called thin", () => {
  const { trajectory } = overviewOf(drifting({ count: 0 }), [term("mover")]);
  expect(trajectory.paths[0].movement.exceeds).toBe(1);
  expect(trajectory.landmarks.some(({ few }) => few)).toBe(false);
});

test("several terms share a map, and none is a landmark", () => {
  const terms = [term("mover"), term("a1", "a2"), term("absent")];
  const { paths, landmarks } = overviewOf(drifting(), terms).trajectory;
  expect(paths.map(({ label }) => label)).toEqual(["mover", "a1+a2"]);
  const words = landmarks.map(({ word }) => word);
  expect(new Set([...words, "mover", "a1", "a2"]).size).toBe(words.length + 3);
});

test("the table marks arrivals, departures, stability and gaps", () => {
  const space = drifting();
  const { rows } = overviewOf(space, [term("mover")]);
  expect(rows.map(({ stable }) => stable)).toEqual([true, false, true, false]);
  expect(rows[0].neighbours.some(({ arrives }) => arrives)).toBe(false);
  expect(rows[1].neighbours.every(({ departs }) => departs)).toBe(true);
  expect(rows[2].neighbours.every(({ arrives }) => arrives)).toBe(true);
  const gapped = overviewOf(space, [term("gap")]).rows;
  expect(gapped[1]).toEqual({ period: 1, neighbours: [] });
  expect(gapped[0].stable).toBe(false);
});

test("stability is training's own finding where it made one", () => {
  const space = drifting();
  space.periods[2].stable[space.row("mover", 2)] = 1;
  const { rows } = overviewOf(space, [term("mover")]);
  expect(rows.map(({ stable }) => stable)).toEqual([false, false, true, false]);
});

test("unrelated spaces have neighbours but no trajectory", () => {
  const { rows, trajectory } = overviewOf(drifting({ aligned: false }), [term("mover")]);
  expect(rows[0].neighbours).toHaveLength(10);
  expect(trajectory).toBeUndefined();
});

test("the all-time space holds the word's other periods, and analogies look across time", () => {
  const space = drifting();
  const track = trackOf(space, term("mover"));
  const { neighbours } = allTimeRow(space, track, 0);
  expect(neighbours.filter(({ word }) => word === "mover")).toMatchObject([{ period: 1 }]);
  const [early] = analogyTable(space, stationAt(track, 3));
  expect(early.neighbours.every(({ word }) => word[0] === "b")).toBe(true);
});

test("a concept's words weigh by their uses", () => {
  const rows = [
    ["nation", [5, 0], 30],
    ["folk", [0, 1], 40],
  ];
  const [station] = trackOf(spaceOf(testEmbedding([rows])), term("nation", "folk", "x")).stations;
  expect(station.count).toBe(70);
  expect([...station.vector]).toEqual([expect.closeTo(0.6), expect.closeTo(0.8)]);
});

test("the plane says how much of the variance it keeps", () => {
  const axes = [3, 2, 1].flatMap((size, axis) =>
    [size, -size].map((value) => Float32Array.from([0, 1, 2], (i) => (i === axis ? value : 0))),
  );
  expect(principalPlane(axes, [1, 1, 1, 1, 1, 1]).kept).toBeCloseTo(13 / 14, 4);
  const line = principalPlane(axes.slice(0, 2), [1, 1]);
  expect(line.points.map(({ x, y }) => Math.hypot(x, y))).toEqual([3, 3]);
  expect(principalPlane([axes[0]], [1])).toEqual({ points: [{ x: 0, y: 0 }], kept: 1 });
});
