import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { linter } from "@codemirror/lint";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fault } from "../api";
import { call } from "../client";
import { useDesigner } from "../designer";
import { completion, diagnostics, styleNonce } from "./extensions";

interface Props {
  label: string;
  table: string;
  initial: string;
  example: string;
  onInput: (expression: string) => void;
}

/** A form's field for an expression about a table's rows, with completion and faults. Enter submits the form. */
export function Formula({ label, table, initial, example, onInput }: Props) {
  const { designer } = useDesigner();
  const parent = useRef<HTMLDivElement>(null);
  const listener = useRef(onInput);
  listener.current = onInput;
  const [faults, setFaults] = useState<Fault[]>([]);

  useLayoutEffect(() => {
    const ask = (expression: string, caret: number) =>
      call("POST /api/complete", { text: designer.state.text, table, expression, caret });

    async function check(view: EditorView) {
      const { doc } = view.state;
      const found = doc.toString().trim() ? (await ask(doc.toString(), 0)).faults : [];
      if (doc === view.state.doc) setFaults(found);
      return diagnostics(found, doc.length);
    }

    function submit(view: EditorView) {
      view.dom.closest("form")?.requestSubmit();
      return true;
    }

    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: initial,
      extensions: [
        styleNonce,
        history(),
        placeholder(example),
        completion(ask),
        linter(check, { delay: 400, tooltipFilter: () => [] }),
        tooltips({ position: "fixed" }),
        keymap.of([
          { key: "Enter", run: submit },
          { key: "Tab", run: acceptCompletion },
        ]),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && listener.current(state.doc.toString())),
      ],
    });
    return () => view.destroy();
  }, [designer, table, initial, label, example]);

  return (
    <div class="field">
      <span aria-hidden="true">{label}</span>
      <div class="formula" ref={parent} />
      <div class="fault-text" role="status">
        {faults[0]?.message}
      </div>
    </div>
  );
}
