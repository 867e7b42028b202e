import type { Fault, MapFile, Outline, Preview, Session } from "./api";

export type Pane = "outline" | "rows" | "map";

/** What the panel under the rows is about. */
export type Selection = { kind: "column"; column: string } | { kind: "cell"; row: number; column: string };

export interface Notice {
  tone: "info" | "error";
  text: string;
}

/** All that the page shows. Only `text` says what the map is: the rest is the server's view of it, or the user's. */
export interface State {
  session: Session;
  text: string;
  file: MapFile;
  outline?: Outline;
  /** The latest preview without errors, and the text that gave it. */
  preview?: Preview & { text: string };
  faults: Fault[];
  /** The preview of the present text has yet to come. */
  waiting: boolean;
  /** Boxes as the user has just set them, by path, until a preview has the last word. */
  ticks: ReadonlyMap<string, boolean>;
  table: string;
  /** The column that the last action made, to scroll to. */
  newColumn: string;
  selection?: Selection;
  notice?: Notice;
  /** The name of the file on its way to the server, or "". */
  opening: string;
  /** The only pane that a narrow window shows. */
  pane: Pane;
  mapHidden: boolean;
}

export function firstError(faults: Fault[]): Fault | undefined {
  return faults.find((fault) => fault.severity === "error");
}
