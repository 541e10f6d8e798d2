import { expect, it } from "vitest";
import { barFor, kindOf } from "./kinds";

const NONE = [0, 0];

function standing({
  size = 0.6,
  q = 0,
  p = q / 10,
  usual = 0.1,
  notes = [],
  setAside = {},
  isFree = true,
} = {}) {
  const all = {
    ...{ size, atLeast: size - 0.1, units: [50, 50], oneAuthor: NONE, phrases: [] },
    setAside: { name: NONE, repeated: NONE, phrase: NONE, ...setAside },
  };
  const free = isFree ? { ...all, variety: 1, frame: 0 } : undefined;
  const test = { p, all, free, oddShares: NONE };
  return { test, q, notes, register: 0, usual: { middle: usual, high: 2 * usual } };
}

/** Among a hundred words that moved little, of which `sure` did by more than chance. */
function verdict(own, sure = 50) {
  const others = Array.from({ length: 100 }, (_, at) =>
    standing({ size: 0.15, q: at < sure ? 0 : 1 }),
  );
  const { kind, finding } = kindOf(standing(own), barFor(others));
  return `${kind} ${finding}`;
}

it("asks more of a meaning where all words drift far", () => {
  expect(verdict({ size: 0.5, usual: 0.1 })).toBe("meaning large");
  expect(verdict({ size: 0.5, usual: 0.39 })).toBe("topic ordinary");
});

it("offers a far move on few documents only where other words surely changed", () => {
  expect(verdict({ q: 0.15 })).toBe("meaning possible");
  expect(verdict({ q: 0.15 }, 3)).toBe("noise none");
  // With so large a p, its phrases and names were never set aside.
  expect(verdict({ q: 0.2, p: 0.12 })).toBe("noise none");
  expect(verdict({ q: 0.4 })).toBe("noise none");
  expect(verdict({ q: 0.15, size: 0.18 })).toBe("noise none");
});

it("takes no function word for a name", () => {
  const capitals = { setAside: { name: [1, 1] }, isFree: false };
  expect(verdict(capitals)).toBe("name large");
  expect(verdict({ ...capitals, notes: ["stop"] })).toBe("topic large");
});

it("calls a scrap a name only if it always was one", () => {
  const scrap = (name) => verdict({ notes: ["noise"], setAside: { name }, isFree: false });
  expect([scrap([0.1, 0.9]), scrap([0.9, 0.9])]).toEqual(["noise large", "name large"]);
});

it("does not call a word noise that stands in one phrase throughout", () => {
  const setAside = { phrase: [0.86, 0.85], repeated: [0.11, 0.14] };
  expect(verdict({ size: 0.15, setAside, isFree: false })).toBe("phrase ordinary");
});

it("calls nothing a meaning that has no score, where hardly any word has one", () => {
  const name = standing({ usual: 0, setAside: { name: [1, 1] }, isFree: false });
  expect(kindOf(name, barFor([name])).kind).toBe("name");
});

it("puts a change down to repeated passages only if their share moved far", () => {
  expect(verdict({ size: 0.15, setAside: { repeated: [0.5, 0] } })).toBe("noise ordinary");
  const slight = { repeated: [0.2, 0], name: [0.16, 0] };
  expect(verdict({ size: 0.15, setAside: slight })).toBe("topic ordinary");
});
