import { useState } from "preact/hooks";
import { clamp } from "./viewport";

// Percentages of the window, which leave the rows a fifth of it at the least.
const narrowest = 15;
const widest = 40;

/** A side pane's share of the window, remembered by the browser. */
export function usePaneWidth(name: string, initial: number): [number, (width: number) => void] {
  const key = `xmlrows.design.width.${name}`;
  const [width, setWidth] = useState(() => Number(localStorage.getItem(key)) || initial);
  function resize(wanted: number) {
    const bounded = clamp(wanted, narrowest, widest);
    setWidth(bounded);
    localStorage.setItem(key, String(bounded));
  }
  return [width, resize];
}

interface Props {
  label: string;
  /** The edge of the window that the pane lies against. */
  side: "left" | "right";
  width: number;
  onResize: (width: number) => void;
}

export function Splitter({ label, side, width, onResize }: Props) {
  function drag(event: PointerEvent) {
    if (!(event.target as Element).hasPointerCapture(event.pointerId)) return;
    const share = (100 * event.clientX) / innerWidth;
    onResize(side === "left" ? share : 100 - share);
  }

  function nudge(event: KeyboardEvent) {
    const step = { ArrowRight: 2, ArrowLeft: -2 }[event.key];
    if (step) onResize(side === "left" ? width + step : width - step);
  }

  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={Math.round(width)}
      aria-valuemin={narrowest}
      aria-valuemax={widest}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={nudge}
    />
  );
}
