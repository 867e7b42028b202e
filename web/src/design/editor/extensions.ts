import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Completion, Completions, Fault } from "../api";

/** Lets CodeMirror's style sheets past the content security policy. */
export const styleNonce = EditorView.cspNonce.of(document.getElementById("script")?.dataset.styleNonce ?? "");

const icons: Record<Completion["kind"], string> = {
  element: "property",
  attribute: "constant",
  stash: "variable",
  function: "function",
};

/** Completes with what the server finds at the caret. CodeMirror drops an answer that typing has overtaken. */
export function completion(ask: (text: string, caret: number) => Promise<Completions>): Extension {
  async function source(context: CompletionContext) {
    if (!context.explicit && !context.matchBefore(/[\p{L}\p{N}_@$/:-]/u)) return null;
    const { from, options } = await ask(context.state.doc.toString(), context.pos);
    return {
      from,
      options: options.map(({ label, kind, detail }) => ({ label, detail, type: icons[kind] })),
      validFor: /^[@$]?[\p{L}\p{N}_-]+$/u,
    };
  }
  return autocompletion({ override: [source] });
}

export function diagnostics(faults: Fault[], length: number): Diagnostic[] {
  return faults.map(({ from, to, severity, message }) => ({
    from: Math.min(from, length),
    to: Math.min(to, length),
    severity,
    message,
  }));
}
