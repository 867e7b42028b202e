import type { Mark, OutlinePath } from "../api";

export interface Line extends OutlinePath {
  /** An index into the lines, or -1 for the root. */
  parent: number;
  hasChildren: boolean;
}

export type Usage = "all" | "used" | "unused";
export type Marks = Record<string, Mark>;

export function linesOf(paths: OutlinePath[]): Line[] {
  const latestAtDepth: number[] = [];
  return paths.map((path, index) => {
    latestAtDepth[path.depth] = index;
    const hasChildren = (paths[index + 1]?.depth ?? 0) > path.depth;
    return { ...path, parent: latestAtDepth[path.depth - 1] ?? -1, hasChildren };
  });
}

export function labelOf(line: OutlinePath): string {
  return line.kind === "attribute" ? `@${line.name}` : line.name;
}

export function isUsed(mark: Mark | undefined): boolean {
  return mark !== undefined && (mark.read || mark.columns.length > 0);
}

export function unfolded(lines: Line[], folded: ReadonlySet<string>): Line[] {
  let foldDepth = Number.POSITIVE_INFINITY;
  return lines.filter((line) => {
    if (line.depth > foldDepth) return false;
    foldDepth = folded.has(line.path) ? line.depth : Number.POSITIVE_INFINITY;
    return true;
  });
}

/** The lines whose name or sample has the query, those under an element of that name, and their ancestors. */
export function search(lines: Line[], query: string, usage: Usage, marks: Marks): Line[] {
  const sought = query.trim().toLowerCase();
  if (sought === "" && usage === "all") return lines;
  const has = (text: string) => text.toLowerCase().includes(sought);
  const kept = new Set<Line>();
  for (const line of lines) {
    if (usage !== "all" && (!line.tickable || isUsed(marks[line.path]) !== (usage === "used"))) continue;
    if (!has(line.path) && !line.samples.some(has)) continue;
    for (let next: Line | undefined = line; next && !kept.has(next); next = lines[next.parent]) kept.add(next);
  }
  return lines.filter((line) => kept.has(line));
}

export type Tick = boolean | "mixed";

/** The state of each line's box. A group's sums up its values, but for those in lists further down. */
export function ticksOf(lines: Line[], marks: Marks): Map<string, Tick> {
  const ticks = new Map<string, Tick>();
  const below = new Map<number, Tick>();
  const merge = (a: Tick | undefined, b: Tick) => (a === undefined || a === b ? b : "mixed");
  for (let index = lines.length - 1; index >= 0; index--) {
    const line = lines[index] as Line;
    let all = below.get(index);
    if (line.tickable) {
      const own = (marks[line.path]?.columns.length ?? 0) > 0;
      ticks.set(line.path, own);
      all = merge(all, own);
    } else if (all !== undefined) {
      ticks.set(line.path, all);
    }
    if (all !== undefined && !line.repeats) below.set(line.parent, merge(below.get(line.parent), all));
  }
  return ticks;
}
