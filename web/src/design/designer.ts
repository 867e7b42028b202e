import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Action, Edited, MapFile, Session, Span, Start } from "./api";
import { call, explain, hasStatus } from "./client";
import { loadDraft, storeDraft } from "./draft";
import { MapEditor } from "./editor/map-editor";
import { firstError, type State } from "./state";

// Short enough to feel instant, and long enough to spare the server a preview for each key of a burst.
const typingPause = 40;
const retryPause = 2000;

/** Holds the page's state, and keeps the server's answers in step with the map's text. */
export class Designer {
  state: State;
  readonly editor: MapEditor;
  onChange = () => {};
  /** The browser could not keep the draft, so leaving would lose it. */
  draftLost = false;

  private edits: Promise<unknown> = Promise.resolve();
  private editsPending = 0;
  /** Names that an action made, which can be shown only once a preview has them. */
  private upcoming: Partial<State> = {};
  private previewing = new AbortController();
  private outlining = new AbortController();
  private typingTimer = 0;

  constructor(session: Session) {
    this.state = {
      session,
      text: session.map.text,
      file: session.map,
      faults: [],
      waiting: false,
      ticks: new Map(),
      table: "",
      newColumn: "",
      opening: "",
      pane: "outline",
      mapHidden: false,
    };
    this.editor = new MapEditor(session.map.text, (text, typed) => this.textChanged(text, typed));
    this.enter(session);
  }

  set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }

  inform(text: string): void {
    this.set({ notice: { tone: "info", text } });
  }

  readonly report = (error: unknown): void => {
    this.set({ notice: { tone: "error", text: explain(error) } });
  };

  showTable(table: string): void {
    this.upcoming = {};
    this.set({ table, selection: undefined, newColumn: "" });
  }

  showInMap(span: Span): void {
    this.set({ pane: "map", mapHidden: false });
    requestAnimationFrame(() => this.editor.select(span));
  }

  /**
   * Has the server apply an action, after those before it, as one step of undo. A function is given the table that is
   * on show by then, which an earlier click may have made.
   */
  edit(action: Action | ((table: string) => Action)): Promise<void> {
    return this.enqueue(async () => {
      const chosen = typeof action === "function" ? action(this.upcoming.table ?? this.state.table) : action;
      for (;;) {
        const { text } = this.state;
        const edited = await call("POST /api/edit", { text, action: chosen });
        if (text !== this.state.text) continue; // typed meanwhile: act on the newer text
        const { selection } = this.state;
        if (chosen.kind === "renameColumn" && selection?.column === chosen.column) {
          this.upcoming.selection = { ...selection, column: edited.column || chosen.name };
        }
        return this.accept(edited);
      }
    });
  }

  /** An edit whose refusal has no better place than a notice. */
  act(action: Action | ((table: string) => Action)): void {
    this.edit(action).catch(this.report);
  }

  tick(kind: "tick" | "untick" | "tickAll" | "untickAll", path: string): void {
    this.set({ ticks: new Map(this.state.ticks).set(path, kind === "tick" || kind === "tickAll") });
    this.act((table) => ({ kind, table, path }));
  }

  start(start: Start): Promise<void> {
    return this.enqueue(async () => {
      const { text } = this.state;
      const edited = await call("POST /api/start", start);
      if (text !== this.state.text) throw new Error("The map was edited in the meantime, so it was left as it is.");
      this.accept(edited);
    });
  }

  /** Opens XML in place of the open files, an XSD as a new map, or a map as the text. */
  readonly open = (file: File): void => {
    this.take(file).catch(this.report);
  };

  async openExample(name: string, withMap: boolean): Promise<void> {
    const { session, text } = await call("POST /api/example", { name });
    this.enter(session);
    if (withMap) this.editor.replace(text);
  }

  /** Saves after the edits under way. Only with a version to overwrite does it replace what the page has not seen. */
  save(name: string, overwrite?: string): Promise<void> {
    return this.enqueue(async () => {
      const { file, text } = this.state;
      const version = overwrite ?? (name === file.name ? file.version : "");
      this.set({ file: await call("POST /api/save", { name, version, text }) });
      this.keepDraft();
    });
  }

  /** Takes a file as it is on disk. Undo brings back the text before it. */
  load(file: MapFile): void {
    this.set({ file });
    this.editor.replace(file.text);
    this.keepDraft();
  }

  private async take(file: File): Promise<void> {
    if (/\.xsd$/i.test(file.name)) return this.start({ from: "schema", name: file.name, xsd: await file.text() });
    if (/\.toml$/i.test(file.name)) {
      this.editor.replace(await file.text());
      return this.inform(`The map is now a copy of ${file.name}.`);
    }
    if (this.state.opening) throw new Error(`${this.state.opening} is still being opened.`);
    this.set({ opening: file.name });
    try {
      this.enter(await call("POST /api/upload", file, { query: { name: file.name } }));
    } finally {
      this.set({ opening: "" });
    }
  }

  private enqueue(edit: () => Promise<void>): Promise<void> {
    this.editsPending++;
    const done = this.edits.then(edit).finally(() => {
      this.editsPending--;
      if (this.editsPending === 0 && !this.state.waiting) this.set({ ticks: new Map() });
    });
    this.edits = done.catch(() => {}); // the caller hears of it
    return done;
  }

  private accept({ text, table, column, notice }: Edited): void {
    if (table) this.upcoming.table = table;
    this.upcoming.newColumn = column;
    this.set({ notice: notice ? { tone: "info", text: notice } : undefined });
    if (text === this.state.text) void this.refresh();
    else this.editor.replace(text);
  }

  private enter(session: Session): void {
    const draft = loadDraft(session.key);
    const onDisk = this.state.file.version !== "";
    const file = onDisk ? this.state.file : session.map;
    this.set({ session, file, outline: undefined, preview: undefined, selection: undefined });
    if (draft && draft.text !== draft.file.text) {
      // The draft's own version stays, so that saving notices a change made on disk since.
      this.set({ file: draft.file });
      this.editor.replace(draft.text);
      this.inform("Your unsaved work is back.");
    } else if (draft?.file.version && (!onDisk || (draft.ofThisTab && draft.file.name !== file.name))) {
      this.reopen(draft.file.name).catch(this.report);
    } else {
      this.keepDraft();
    }
    void this.followOutline();
    void this.refresh();
  }

  /** Returns to the map that was last saved for these files, which the command line did not name. */
  private async reopen(name: string): Promise<void> {
    try {
      const file = await call("POST /api/map", { name });
      if (this.state.text === this.state.file.text) this.load(file);
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
    }
  }

  private keepDraft(): void {
    const { session, text, file } = this.state;
    this.draftLost = !storeDraft(session.key, { text, file });
  }

  private textChanged(text: string, typed: boolean): void {
    this.previewing.abort();
    this.set({ text, waiting: true });
    clearTimeout(this.typingTimer);
    if (typed) this.typingTimer = window.setTimeout(() => this.refresh(), typingPause);
    else void this.refresh();
    this.keepDraft();
  }

  private async refresh(): Promise<void> {
    this.previewing.abort();
    if (this.state.session.files.length === 0) return this.set({ waiting: false });
    this.previewing = new AbortController();
    const { signal } = this.previewing;
    const { text } = this.state;
    this.set({ waiting: true });
    try {
      const preview = await call("POST /api/preview", { text }, { signal });
      if (signal.aborted) return;
      this.editor.showFaults(preview.faults);
      this.set({ faults: preview.faults });
      if (!firstError(preview.faults)) this.show({ ...preview, text });
    } catch (error) {
      if (signal.aborted) return;
      this.report(error);
    }
    this.set({ waiting: false, ticks: this.editsPending > 0 ? this.state.ticks : new Map() });
  }

  private show(preview: NonNullable<State["preview"]>): void {
    const next = { ...this.state, ...this.upcoming, preview };
    this.upcoming = {};
    const table = preview.tables.find(({ name }) => name === next.table) ?? preview.tables[0];
    const selected = table?.columns.some(({ name }) => name === next.selection?.column);
    const stays = selected && table?.name === this.state.table;
    this.set({ ...next, table: table?.name ?? "", selection: stays ? next.selection : undefined });
  }

  private async followOutline(): Promise<void> {
    this.outlining.abort();
    if (this.state.session.files.length === 0) return;
    this.outlining = new AbortController();
    const { signal } = this.outlining;
    while (!signal.aborted && !this.state.outline?.done) {
      const before = this.state.outline;
      try {
        const query = before && { after: String(before.version) };
        const outline = await call("GET /api/outline", undefined, { query, signal });
        if (signal.aborted) return;
        this.set({ outline });
        if (outline.paths.length !== before?.paths.length) void this.refreshMarks();
      } catch (error) {
        if (signal.aborted) return;
        this.report(error);
        await new Promise((resolve) => setTimeout(resolve, retryPause));
      }
    }
  }

  /** New paths need marks. A preview under way is left to finish, or a growing outline would hold up the rows. */
  private async refreshMarks(): Promise<void> {
    const { outline } = this.state;
    while (this.state.waiting) await new Promise((resolve) => setTimeout(resolve, typingPause));
    if (outline?.paths.length === this.state.outline?.paths.length) await this.refresh();
  }
}

export const DesignerContext = createContext<{ designer: Designer; state: State } | undefined>(undefined);

export function useDesigner(): { designer: Designer; state: State } {
  const value = useContext(DesignerContext);
  if (!value) throw new Error("useDesigner needs a DesignerContext");
  return value;
}
