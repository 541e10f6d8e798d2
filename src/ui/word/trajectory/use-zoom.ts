import { type D3ZoomEvent, select, zoom, zoomIdentity, zoomTransform } from "d3";
import { parseAsArrayOf, parseAsFloat, useQueryState } from "nuqs";
import { type RefObject, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { Size } from "./label-placement";
import type { View } from "./map-layout";

const MOST_ZOOM = 12;

export interface Zoom {
  ref: RefObject<SVGSVGElement | null>;
  view: View;
  by(factor: number): void;
  pan(dx: number, dy: number): void;
  reset(): void;
}

/** Zoom and pan, kept in the address as a magnification and an offset in map widths and heights. */
export function useZoom({ width, height }: Size): Zoom {
  const ref = useRef<SVGSVGElement>(null);
  const [kept, keep] = useQueryState("zoom", parseAsArrayOf(parseAsFloat));
  const [view, setView] = useState<View>(zoomIdentity);
  const [behaviour] = useState(() =>
    zoom<SVGSVGElement, unknown>()
      .scaleExtent([1, MOST_ZOOM])
      .clickDistance(4)
      // The wheel and one finger go on scrolling the page, until the map is magnified.
      .filter(function (event: WheelEvent & TouchEvent) {
        if (event.type === "wheel") return event.ctrlKey || event.metaKey;
        if (event.type === "touchstart")
          return event.touches.length > 1 || zoomTransform(this).k > 1;
        return !event.button;
      }),
  );

  const remember = useEffectEvent(({ k, x, y }: View) => {
    const next = k > 1 ? [k, x / width, y / height].map((value) => +value.toFixed(3)) : null;
    if (String(next) !== String(kept)) void keep(next);
  });
  const recalled = useEffectEvent(() => {
    const [k = 1, x = 0, y = 0] = kept ?? [];
    return zoomIdentity.translate(x * width, y * height).scale(Math.min(MOST_ZOOM, Math.max(1, k)));
  });

  useLayoutEffect(() => {
    type Event = D3ZoomEvent<SVGSVGElement, unknown>;
    const bounds: [[number, number], [number, number]] = [
      [0, 0],
      [width, height],
    ];
    behaviour
      .extent(bounds)
      .translateExtent(bounds)
      .on("zoom", ({ transform }: Event) => setView(transform))
      .on("end", ({ transform }: Event) => remember(transform));
    select(ref.current!).call(behaviour).call(behaviour.transform, recalled());
  }, [behaviour, width, height]);

  return {
    ref,
    view,
    by: (factor) => behaviour.scaleBy(select(ref.current!), factor),
    pan: (dx, dy) => behaviour.translateBy(select(ref.current!), dx / view.k, dy / view.k),
    reset: () => behaviour.transform(select(ref.current!), zoomIdentity),
  };
}
