import type { Table } from "../api";
import { clamp } from "../ui/viewport";

const rowsMeasured = 50;

/** Where each column starts, and last where they end. A canvas measures the text, which spares a layout. */
export function columnEdges({ columns, rows }: Table, start: number): number[] {
  const ruler = new OffscreenCanvas(0, 0).getContext("2d") as OffscreenCanvasRenderingContext2D;
  ruler.font = `600 13px ${getComputedStyle(document.body).fontFamily}`;
  const first = rows.slice(0, rowsMeasured);
  const edges = [start];
  columns.forEach(({ name, cost }, index) => {
    const longest = first.map((row) => row[index] ?? "").reduce((a, b) => (b.length > a.length ? b : a), "");
    const heading = ruler.measureText(name).width + (cost === "streams" ? 14 : 30);
    const padded = Math.max(heading, ruler.measureText(longest.slice(0, 60)).width) + 24;
    edges.push((edges[index] ?? 0) + Math.ceil(clamp(padded, 100, 320)));
  });
  return edges;
}

/** A whole percentage, which is 0 only for none and 100 only for all. */
export function fillRate(filled: number, count: number): number {
  if (filled === 0) return 0;
  return filled >= count ? 100 : clamp(Math.round((100 * filled) / count), 1, 99);
}

export function isNumeric(type: string): boolean {
  return /^(integer|decimal|number|float|double)/.test(type);
}
