import { quantile } from "d3";
import type { Timeline } from "../../study/api/epochs";

export type Extent = [start: number, end: number];

/** A gap of more than so many usual steps is left open. */
const LONG_GAP = 2;

/** Where each date lies on the axis. It reaches to the next, unless an unusually long gap parts them. */
export function dateExtents({ dates, coarse }: Pick<Timeline, "dates" | "coarse">): Extent[] {
  const steps = dates.slice(1).map(({ from }, index) => from - dates[index].from);
  const usual = Math.ceil(quantile(steps, 0.75) ?? 1);
  return dates.map(({ from, to }, index) => {
    const reaches = steps[index] <= (coarse ? Infinity : LONG_GAP * usual);
    if (reaches) return [from, from + steps[index]];
    return [from, to > from ? to + 1 : from + usual];
  });
}

/** The lowest lane for each label, in order, in which it clears the one before. */
export function lanesOf(places: number[], width: number): number[] {
  const ends: number[] = [];
  return places.map((place) => {
    const free = ends.findIndex((end) => place - end >= width);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = place;
    return lane;
  });
}

const SHADES = 7;

/** One path for each shade from -1 to 1, over the plane of (earlier year, later year). */
export function likenessPaths(
  likeness: Int8Array,
  extents: Extent[],
): { shade: number; d: string }[] {
  const size = extents.length;
  const others = Array.from(likeness, Math.abs).filter((_, cell) => cell % (size + 1) !== 0);
  const darkest = Math.max(10, quantile(others, 0.98) ?? 0);
  const shadeAt = (a: number, b: number): number =>
    Math.round(SHADES * Math.max(-1, Math.min(1, likeness[a * size + b] / darkest)));
  const paths = new Map<number, string>();
  extents.forEach(([start, end], a) => {
    const draw = (shade: number, d: string): void =>
      void paths.set(shade, (paths.get(shade) ?? "") + d);
    draw(SHADES, `M${start} ${start}V${end}H${end}z`);
    for (let b = a + 1; b < size; b++) {
      const [shade, first] = [shadeAt(a, b), extents[b][0]];
      while (extents[b + 1]?.[0] === extents[b][1] && shadeAt(a, b + 1) === shade) b++;
      if (shade !== 0) draw(shade, `M${start} ${first}H${end}V${extents[b][1]}H${start}z`);
    }
  });
  return [...paths].map(([shade, d]) => ({ shade: shade / SHADES, d }));
}
