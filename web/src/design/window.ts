import type { Designer } from "./designer";

/** Connects the events that concern the whole page. */
export function listenToWindow(designer: Designer): void {
  addEventListener("keydown", (event) => undoOrRedo(designer, event));
  addEventListener("beforeunload", (event) => {
    if (designer.draftLost && designer.state.text !== designer.state.file.text) event.preventDefault();
  });

  onFileDrag("dragover", () => document.body.classList.add("dropping"));
  onFileDrag("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  onFileDrag("drop", (event) => {
    document.body.classList.remove("dropping");
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (others.length > 0) designer.report("Drop one file at a time, or name them all on the command line.");
    else if (file) designer.open(file);
  });
}

/** Takes the event before the editor can, which would paste the file into the map. */
function onFileDrag(type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void {
  function listener(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    handle(event);
  }
  addEventListener(type, listener, { capture: true });
}

/** Undoes the map from anywhere but a dialog or a text field, which has an undo of its own. */
function undoOrRedo({ editor }: Designer, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  if ((event.target as Element).closest("dialog, .cm-editor, input:not([type=checkbox])")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) editor.redo();
  else editor.undo();
}
