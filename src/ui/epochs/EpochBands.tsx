import type { ReactNode } from "react";
import type { Epoch } from "../../study/api/epochs";
import { spanLabel } from "../../study/api/epochs";
import { periodColour } from "../kit/colours";
import type { Scale } from "./Axes";
import { useTermHref } from "./TermLink";

export const BAND_HEIGHT = 104;
const LINE = 19;
/** A generous mean width of a letter, in pixels. */
const LETTER = 7.2;

const widthOf = (term: string): number =>
  [...term].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 2 : 1) * LETTER, 0);

/** A band too narrow for its terms has them on their side. */
function Names({
  terms,
  left,
  width,
}: {
  terms: string[];
  left: number;
  width: number;
}): ReactNode {
  const href = useTermHref();
  const fits = (room: number) => (term: string) => widthOf(term) <= room - 10;
  const level = terms.slice(0, 3).every(fits(width));
  const shown = level
    ? terms.filter(fits(width)).slice(0, 5)
    : terms.filter(fits(BAND_HEIGHT)).slice(0, Math.min(4, Math.floor(width / (LINE - 3))));
  return shown.map((term, index) => {
    const offset = index - (shown.length - 1) / 2;
    const place = level
      ? `translate(${left + width / 2} ${BAND_HEIGHT / 2 + offset * LINE})`
      : `translate(${left + width / 2 + offset * (LINE - 3)} ${BAND_HEIGHT / 2}) rotate(-90)`;
    return (
      // The table of epochs has the same links for the keyboard.
      <a key={term} href={href(term)} tabIndex={-1}>
        <text
          transform={place}
          dy="0.32em"
          textAnchor="middle"
          fontWeight={index === 0 ? 650 : 400}
        >
          {term}
        </text>
      </a>
    );
  });
}

/** `edges` are the years at which the epochs start, and then where the last one ends. */
export function EpochBands(props: { epochs: Epoch[]; edges: number[]; x: Scale }): ReactNode {
  const { epochs, edges, x } = props;
  return epochs.map((epoch, index) => {
    const [left, width] = [x(edges[index]), x(edges[index + 1]) - x(edges[index])];
    const colour = periodColour(index, epochs.length);
    return (
      <g key={epoch.from} className="epoch-band" style={{ fill: colour }} aria-hidden>
        <title>{`${spanLabel(epoch)}: ${epoch.terms.join(", ")}`}</title>
        <rect x={left} width={width} height={BAND_HEIGHT} fillOpacity={0.1} />
        <Names terms={epoch.terms} {...{ left, width }} />
      </g>
    );
  });
}
