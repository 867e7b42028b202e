import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Fault, Span } from "../api";
import { call } from "../client";
import { completion, diagnostics, styleNonce } from "./extensions";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.atom, color: "var(--accent)", fontWeight: "600" },
  { tag: tags.number, color: "var(--warn)" },
]);

const newMapLines = 15;

const pointAt = StateEffect.define<number>();

/** Tints the line that the other panes are about, until the text changes. */
const pointedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lines, change) {
    const position = change.effects.find((effect) => effect.is(pointAt))?.value;
    if (position === undefined) return change.docChanged ? Decoration.none : lines;
    return Decoration.set(Decoration.line({ class: "pointed" }).range(position));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The map's text and its one history, which typing and clicking share. It outlives the pane that shows it. */
export class MapEditor {
  readonly view: EditorView;

  constructor(text: string, onChange: (text: string, typed: boolean) => void) {
    this.view = new EditorView({
      doc: text,
      extensions: [
        styleNonce,
        lineNumbers(),
        history(),
        bracketMatching(),
        search({ top: true }),
        StreamLanguage.define(toml),
        syntaxHighlighting(colours),
        pointedLine,
        placeholder("The map is written here as you click.\nYou can type in it too."),
        completion((text, caret) => call("POST /api/complete", { text, caret })),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Map text", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (!docChanged) return;
          const typed = transactions.some((change) => change.isUserEvent("input") || change.isUserEvent("delete"));
          onChange(state.doc.toString(), typed);
        }),
      ],
    });
  }

  /** Changes only the stretch that differs, so that the caret and scroll position elsewhere stay. */
  replace(text: string): void {
    const before = this.view.state.doc.toString();
    const after = this.view.state.toText(text.replace(/^\uFEFF/, "")).toString();
    if (before === after) return;
    const shortest = Math.min(before.length, after.length);
    let head = 0;
    while (head < shortest && before[head] === after[head]) head++;
    let tail = 0;
    while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const insert = after.slice(head, after.length - tail);
    this.view.dispatch({
      changes: { from: head, to: before.length - tail, insert },
      annotations: isolateHistory.of("full"),
    });
    // A new map is read from its start, and an edit is found where it ends.
    const isNew = after === "" || (insert.length > before.length / 2 && insert.split("\n").length > newMapLines);
    this.view.dispatch({
      effects: isNew ? EditorView.scrollIntoView(0) : this.pointing(head + insert.trimEnd().length),
    });
  }

  point(span: Span): void {
    if (span.to > 0 && span.to <= this.view.state.doc.length) this.view.dispatch({ effects: this.pointing(span.from) });
  }

  select({ from, to }: Span): void {
    const { length } = this.view.state.doc;
    const selection = { anchor: Math.min(from, length), head: Math.min(to, length) };
    this.view.dispatch({ selection, scrollIntoView: true });
    this.view.focus();
  }

  /** The faults must be those of the present text. */
  showFaults(faults: Fault[]): void {
    const placed = faults.filter(({ line }) => line > 0);
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics(placed, this.view.state.doc.length)));
  }

  mend({ from, to, text }: Span & { text: string }): void {
    this.view.dispatch({ changes: { from, to, insert: text }, annotations: isolateHistory.of("full") });
  }

  readonly undo = () => undo(this.view);
  readonly redo = () => redo(this.view);

  private pointing(position: number): StateEffect<unknown>[] {
    const { from } = this.view.state.doc.lineAt(position);
    return [pointAt.of(from), EditorView.scrollIntoView(from, { yMargin: 60 })];
  }
}
