// The designer's HTTP API, which internal/server/design serves.
//
// The map's text is the only state, and it lives in the page: each request that concerns the map carries it.
// Bodies are JSON unless a route says otherwise. A refusal has a 4xx status and {"error": words for the user}.
// Lists are never null. The text has LF line ends and no byte-order mark; saving restores the file's own.

/** Each route's request and reply. A route without a request has `undefined`. */
export interface Routes {
  "GET /api/session": { request: undefined; reply: Session };
  /** With `?after=VERSION` it waits, for up to 20 s, until there is a later outline than that. */
  "GET /api/outline": { request: undefined; reply: Outline };
  /** `?name=FILENAME`, with the file as the body. It takes the place of the open files. */
  "POST /api/upload": { request: Blob; reply: Session };
  /** Opens an example's XML in place of the open files. */
  "POST /api/example": { request: { name: string }; reply: { session: Session; text: string } };
  "POST /api/start": { request: Start; reply: Edited };
  /** Aborting the request stops the work. A map with faults is no refusal: they are in the reply. */
  "POST /api/preview": { request: { text: string }; reply: Preview };
  /** 422 if the action cannot be done, as when the text is not TOML. The text is then unchanged. */
  "POST /api/edit": { request: { text: string; action: Action }; reply: Edited };
  "POST /api/complete": { request: CompletionRequest; reply: Completions };
  /** The XML behind a row, counted from 0 in the preview of the same text, and perhaps behind one of its cells. */
  "POST /api/source": { request: { text: string; table: string; row: number; column?: string }; reply: Source };
  /** 409 if the file is not as `version` says. To overwrite it knowingly, get its version from /api/map first. */
  "POST /api/save": { request: SaveRequest; reply: MapFile };
  /** A map of the folder as it is on disk now. 404 if there is none. */
  "POST /api/map": { request: { name: string }; reply: MapFile };
  /** Writes the sample and its rows beside the saved map `name`. 409 if that differs from `text`. */
  "POST /api/test": { request: { name: string; text: string }; reply: SavedTest };
  /** Converts the whole of the open files. It cancels and deletes the run before it. */
  "POST /api/run": { request: { text: string; format: Format }; reply: Run };
  /** The latest run, to poll a few times a second. 404 if there has been none. */
  "GET /api/run": { request: undefined; reply: Run };
  /** Cancels the run, and answers once it has stopped. */
  "DELETE /api/run": { request: undefined; reply: Run };
  /** The command line that does what a run does, for the map saved as `name`, quoted for this machine's shell. */
  "POST /api/command": { request: { name: string; text: string; format: Format }; reply: { command: string } };
}

export interface Session {
  /** The same for the same folder, map and files, also after a restart: the key under which to keep unsaved work. */
  key: string;
  /** Where maps are saved, and the only place whose files a map can name. */
  folder: string;
  /** Empty until a file is dropped or an example chosen. */
  files: { name: string; size: number }[];
  /** The map of -m. For one that is not on disk, `version` is "". Without -m, only `name` is set, as a suggestion. */
  map: MapFile;
  examples: Described[];
  readyMaps: Described[];
  /** The name of the ready map that fits the open files, or "". */
  detected: string;
  /** For a column's menu. `decimal(P,S)` is allowed too. */
  types: string[];
  formats: Format[];
}

export interface Described {
  name: string;
  description: string;
}

export interface MapFile {
  /** Within the session's folder, ending in .toml. */
  name: string;
  text: string;
  /** Stands for the file's content, or "" for no file. */
  version: string;
}

export interface SaveRequest {
  name: string;
  text: string;
  /** From when this name was last loaded or saved, or "" to make a new file. */
  version: string;
}

export interface SavedTest {
  files: string[];
  command: string;
  /** Says so if the sample is only the start of the file. */
  notice: string;
}

export interface Outline {
  /** Grows with each outline, also across changes of files. */
  version: number;
  /** No later outline will come for these files. Marks follow the outline, so preview again when paths are added. */
  done: boolean;
  /** Bytes as stored. */
  read: number;
  total: number;
  /** Why reading stopped early, or "". The paths before the fault are still listed. */
  error: string;
  /** Each element, then its attributes, then its children. */
  paths: OutlinePath[];
}

export interface OutlinePath {
  /** Unique, such as /Orders/Order/@id. Actions and marks name a line by it. */
  path: string;
  kind: "element" | "attribute";
  /** Without "@". */
  name: string;
  /** 0 for the root. An attribute is one deeper than its element. */
  depth: number;
  count: number;
  /** Those whose value is not blank. */
  filled: number;
  /** Some parent has several. Offer "make a table" on these first; any element can be one. */
  repeats: boolean;
  /** It has a value that can be ticked. On other elements, offer `tickAll`. */
  tickable: boolean;
  /** It is a list of names and values, which `pivot` can make into a column for each name. */
  pivotable: boolean;
  samples: string[];
  /** Such as "nests in itself", or "". */
  note: string;
}

export type Start =
  | { from: "nothing" }
  /** Every value that the outline has so far, in some table. */
  | { from: "inferred" }
  /** A copy of a ready map, whose every column can be edited. */
  | { from: "ready"; name: string }
  /** The text of an XSD that the user picked. What it imports is looked for in the session's folder. */
  | { from: "schema"; name: string; xsd: string };

export interface Edited {
  text: string;
  /** The table to show now, or "" to stay. */
  table: string;
  /** The column that was made or renamed, or "". */
  column: string;
  /** What happened beyond the obvious, such as that a second table was made and why; or "". */
  notice: string;
}

/**
 * In `tick` and `tickAll`, `table` is the one on show, or "" if there is none yet. The server decides where a value
 * goes. A parent's value comes to each row. A value of a list inside the table's element, or beside it, goes to that
 * list's own table, which is made if need be and joined by a key.
 */
export type Action =
  | { kind: "makeTable"; path: string }
  | { kind: "tick"; table: string; path: string }
  /** Removes the columns that show just this value: from `table` if it has any, and else from every table. */
  | { kind: "untick"; table: string; path: string }
  /** Every value at or under an element, but for those in lists further down. With `deep`, those too, as tables. */
  | { kind: "tickAll"; table: string; path: string; deep?: boolean }
  | { kind: "untickAll"; table: string; path: string }
  /** A column for each name in a pivotable list, in the table that a value of the list's parent would go to. */
  | { kind: "pivot"; table: string; path: string }
  /** Adds a column, or changes the expression of the one with this name. 422 with the fault if it has one. */
  | { kind: "compute"; table: string; column: string; expression: string }
  | { kind: "renameColumn"; table: string; column: string; name: string }
  /** `index` is the column's place afterwards, from 0. */
  | { kind: "moveColumn"; table: string; column: string; index: number }
  | { kind: "setType"; table: string; column: string; type: string }
  /** null removes the default. */
  | { kind: "setDefault"; table: string; column: string; value: string | null }
  | { kind: "setRequired"; table: string; column: string; required: boolean }
  | { kind: "removeColumn"; table: string; column: string }
  /** Keeps the rows whose column passes a test, besides any filter so far. `value` is plain text, never quoted. */
  | { kind: "addFilter"; table: string; column: string; operator: Operator; value: string }
  /** Replaces the whole filter with an expression; "" removes it. 422 with the fault if it has one. */
  | { kind: "setFilter"; table: string; expression: string }
  /** Whether a parent without any such element still gets a row. */
  | { kind: "setOptional"; table: string; optional: boolean }
  | { kind: "renameTable"; table: string; name: string }
  | { kind: "removeTable"; table: string };

/** The four that order take a number or an ISO date. `empty` and `filled` ignore the value. */
export type Operator = "=" | "!=" | "<" | "<=" | ">" | ">=" | "contains" | "startsWith" | "empty" | "filled";

/** A stretch of a text, in UTF-16 units as JavaScript and CodeMirror count them. */
export interface Span {
  from: number;
  to: number;
}

export interface Fault extends Span {
  severity: "error" | "warning";
  /** From 1. It is 0, like the span, for a fault in another file, which the message then names. */
  line: number;
  message: string;
  /** The mended line, to put in the place of the span. */
  fix?: Span & { text: string };
}

export interface Preview {
  /** With an error among them there are no tables or marks: keep showing the last ones, dimmed. */
  faults: Fault[];
  /** In written order. A map with nothing in it yet has no tables and no faults. */
  tables: Table[];
  /** By outline path. A path that the map leaves alone is absent. */
  marks: Record<string, Mark>;
  /** The first bad records. */
  rejects: Reject[];
  rejected: number;
  /** Why the files gave no more rows, such as ill-formed XML, with its remedy; or "". */
  error: string;
  /** Such as that a column never matched. */
  warnings: string[];
  /** Bytes of XML that the rows and fill rates come from. */
  read: number;
  /** That was all of the files. */
  complete: boolean;
  /** The same in words, such as "From the first 1.0 MB of 10.2 GB". */
  extent: string;
}

export interface Mark {
  /** Some expression takes its value. */
  read: boolean;
  /** The tables that have a row for each such element. */
  tables: string[];
  /** The columns that show just this value. Its box is ticked if there are any. */
  columns: { table: string; column: string }[];
}

export interface Table {
  name: string;
  /** The outline path of its rows' element, or "" if `each` is no plain path. */
  path: string;
  /** Its `where`, or "". */
  filter: string;
  /** null for a table with no parent, where it does not apply. */
  optional: boolean | null;
  /** Of its name in the text; 0 to 0 if it is written in another file. */
  span: Span;
  /** A table that was just made may have none yet. */
  columns: Column[];
  /** The first ones, at most 200. null is a missing value, unlike "". Cells are cut at 1,000 bytes, with "…". */
  rows: (string | null)[][];
  /** Rows in all that was read, which `filled` is out of; and those that the filter left out. */
  count: number;
  filtered: number;
  /** Why there are no rows, or fewer than one would expect; or "". */
  note: string;
}

export interface Column {
  name: string;
  expression: string;
  type: string;
  default: string | null;
  required: boolean;
  filled: number;
  /** streams: needs nothing kept. waits: its row waits for later XML. holds: memory may grow with the file. */
  cost: "streams" | "waits" | "holds";
  /** The cost in words, or "" if it streams. */
  costNote: string;
  /** The outline path of the value that it shows, or "" if it is computed. */
  path: string;
  /** Of its name in the text; 0 to 0 if it is written in another file. */
  span: Span;
}

export interface Reject {
  file: string;
  line: number;
  /** The loop, which is usually a table, and the column at fault or "". */
  table: string;
  column: string;
  reason: string;
  /** What to do about it on this page, or "". */
  remedy: string;
  xml: string;
}

export interface Source {
  file: string;
  /** Of the first line of `xml`. */
  line: number;
  /** The row's element as written, or that of a parent if the cell comes from there. Cut at 64 KB. */
  xml: string;
  /** In `xml`: the cell's node, or else the row's start tag. */
  highlight: Span;
}

/** A caret in the map's text or, with `table` and `expression`, in an expression for that table's rows. */
export interface CompletionRequest {
  text: string;
  caret: number;
  table?: string;
  expression?: string;
}

export interface Completions {
  /** Where the word at the caret starts. The options are all that fit there: filter them by that word. */
  from: number;
  options: Completion[];
  /** With `expression`: what is wrong with it, with spans in it. */
  faults: Fault[];
}

export interface Completion {
  /** The text to insert, such as "@id", "$customer" or "concat(". */
  label: string;
  kind: "element" | "attribute" | "stash" | "function";
  /** A sample value or the stash's expression, or "". */
  detail: string;
}

export type Format = "csv" | "tsv" | "jsonl" | "parquet" | "xlsx";

export interface Run {
  state: "running" | "done" | "failed" | "cancelled";
  /** Bytes as stored. */
  read: number;
  total: number;
  seconds: number;
  /** The rest is set once it has ended. Bad records are set aside in rejects.jsonl, which is then among the files. */
  rows: number;
  rejected: number;
  error: string;
  warnings: string[];
  /** A GET of `url` downloads one. */
  files: { name: string; size: number; url: string }[];
}
