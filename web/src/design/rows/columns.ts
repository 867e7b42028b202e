import { clamp } from "../ui/viewport";

/** A whole percentage, which is 0 only for none and 100 only for all. */
export function fillRate(filled: number, count: number): number {
  if (filled === 0) return 0;
  return filled >= count ? 100 : clamp(Math.round((100 * filled) / count), 1, 99);
}

export function isNumeric(type: string): boolean {
  return /^(integer|decimal|number|float|double)/.test(type);
}
