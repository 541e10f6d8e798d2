import { type RefObject, useEffect, useRef, useState } from "react";

/** A ref to put on a block, and `value` as it was when that block was last in view, or when `always` held. */
export function useWhileSeen<T>(value: T, always: boolean): [RefObject<HTMLDivElement | null>, T] {
  const ref = useRef<HTMLDivElement>(null);
  const [isSeen, setSeen] = useState(false);
  const [kept, keep] = useState(value);
  if ((isSeen || always) && kept !== value) keep(value);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setSeen(entries.at(-1)!.isIntersecting));
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, []);
  return [ref, kept];
}
