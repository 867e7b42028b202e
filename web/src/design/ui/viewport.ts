import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Follows what a scrolling element has in view, so that only that need be rendered. */
export function useViewport() {
  const scroller = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ top: 0, left: 0, width: innerWidth, height: innerHeight });

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => {
      const { scrollTop, scrollLeft, clientWidth, clientHeight } = element;
      setView({ top: scrollTop, left: scrollLeft, width: clientWidth, height: clientHeight });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    return () => observer.disconnect();
  }, []);

  return { scroller, view };
}

// Rows rendered beyond each edge, so that a scroll shows no blank before the next render.
const overscan = 6;

/** The indexes of the rows in view. */
export function visibleRows(view: { top: number; height: number }, rowHeight: number, count: number): number[] {
  const first = Math.floor(view.top / rowHeight) - overscan;
  return range(Math.max(first, 0), Math.min(first + Math.ceil(view.height / rowHeight) + 2 * overscan, count));
}

export function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(to - from, 0) }, (_, index) => from + index);
}

/** The scroll offset nearest to `offset` that has the stretch from `start` to `end` in view. */
export function offsetShowing(offset: number, size: number, start: number, end: number): number {
  return Math.min(Math.max(offset, end - size), start);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(Math.min(value, most), least);
}
