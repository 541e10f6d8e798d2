import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";

/** Each measured block, and the way to give it a width. */
const blocks = new Map<Element, (width: number) => void>();

/** A ref to put on a block, and that block's width in pixels: 0 until it is measured. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const block = ref.current!;
    setWidth(block.clientWidth);
    const observer = new ResizeObserver(() => setWidth(block.clientWidth));
    observer.observe(block);
    blocks.set(block, setWidth);
    return () => {
      observer.disconnect();
      blocks.delete(block);
    };
  }, []);
  return [ref, width];
}

/** Runs `copy` while no chart in `figure` is wider than `most`. The browser does not paint meanwhile. */
export function withinWidth<T>(figure: Element, most: number, copy: () => T): T {
  const resize = (most: number): void =>
    flushSync(() =>
      blocks.forEach((setWidth, block) => {
        if (figure.contains(block)) setWidth(Math.min(most, block.clientWidth));
      }),
    );
  resize(most);
  const copied = copy();
  resize(Infinity);
  return copied;
}
