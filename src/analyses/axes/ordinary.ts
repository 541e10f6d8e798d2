import { END, GROUP, type Partition, SEGMENT, START } from "../../corpus/text/partition";
import type { Place } from "../../corpus/text/uses";

/** About so many places in each cell, evenly spaced, whose contexts stand for the texts as a whole. */
export function ordinaryPlaces({ parts, units }: Partition, perCell: number): Place[] {
  const lengths: number[] = [];
  units.group.forEach((cell, unit) => (lengths[cell] = (lengths[cell] ?? 0) + units.length[unit]));
  const strides = lengths.map((length) => Math.ceil(length / perCell));
  const waits = strides.map((stride) => stride >> 1);
  const places: Place[] = [];
  for (const { chunk, segments } of parts)
    for (let at = 0; at < segments.length; at += SEGMENT) {
      const cell = segments[at + GROUP];
      let position = segments[at + START] + waits[cell];
      for (; position < segments[at + END]; position += strides[cell])
        places.push({ chunk, position });
      waits[cell] = position - segments[at + END];
    }
  return places;
}
