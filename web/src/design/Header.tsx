import { redoDepth, undoDepth } from "@codemirror/commands";
import { useEffect, useState } from "preact/hooks";
import { formatBytes } from "../common/format";
import type { Format } from "./api";
import { call, hasStatus } from "./client";
import { useDesigner } from "./designer";
import { RunDialog, useRun } from "./dialogs/RunDialog";
import { StartDialog } from "./dialogs/StartDialog";
import { ConflictDialog, SaveAsDialog, TestDialog } from "./dialogs/save";
import { firstError } from "./state";
import { FileButton } from "./ui/fields";
import { Icon, IconButton } from "./ui/Icon";
import { Menu } from "./ui/Menu";

export function Brand() {
  return (
    <h1 class="brand">
      <img src="/assets/icon.svg" alt="" />
      <span>
        xmlrows <span class="muted">design</span>
      </span>
    </h1>
  );
}

export function Header() {
  const { designer, state } = useDesigner();
  const { files } = state.session;
  const { editor } = designer;
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const first = files[0]?.name.split(/[/\\]/).at(-1);
  const name = files.length > 1 ? `${first} and ${files.length - 1} more` : first;

  return (
    <header class="top">
      <Brand />
      <FileButton class="quiet open-file" onPick={designer.open}>
        <Icon name="file" />
        <span class="visually-hidden">Open another file in place of</span>
        <span class="clipped" title="Open another file">
          {state.opening ? `Opening ${state.opening}…` : name}
        </span>
        {!state.opening && <span class="muted">{formatBytes(size)}</span>}
      </FileButton>
      <span class="grow" />
      <IconButton icon="undo" label="Undo" disabled={undoDepth(editor.view.state) === 0} onClick={editor.undo} />
      <IconButton icon="redo" label="Redo" disabled={redoDepth(editor.view.state) === 0} onClick={editor.redo} />
      <button
        type="button"
        class="quiet wide-only"
        aria-pressed={!state.mapHidden}
        onClick={() => designer.set({ mapHidden: !state.mapHidden })}
      >
        <Icon name="code" />
        Map text
      </button>
      <MapControls />
      <RunControl />
    </header>
  );
}

type Open = { dialog: "start" | "test" } | { dialog: "saveAs"; next?: Open } | { dialog: "conflict"; name: string };

function MapControls() {
  const { designer, state } = useDesigner();
  const { file, text } = state;
  const [open, setOpen] = useState<Open>();
  // A dialog that closes leaves alone the one that it has led to.
  const close = () => setOpen((latest) => (latest === open ? undefined : latest));

  async function saveAs(name: string, next?: Open) {
    try {
      await designer.save(name);
      designer.inform(`Saved ${name}`);
      setOpen(next);
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      setOpen({ dialog: "conflict", name });
    }
  }

  function save(next?: Open) {
    if (file.version === "") setOpen({ dialog: "saveAs", next });
    else saveAs(file.name, next).catch(designer.report);
  }

  useEffect(() => {
    function press(event: KeyboardEvent) {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!document.querySelector("dialog[open]")) save();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [file]);

  const items = [
    { label: "Start a new map…", onSelect: () => setOpen({ dialog: "start" }) },
    { label: "Save as…", onSelect: () => setOpen({ dialog: "saveAs" }) },
    { label: "Save as a test", onSelect: () => save({ dialog: "test" }) },
  ];
  const unsaved = text !== file.text;

  return (
    <>
      <span class={`map-name wide-only ${unsaved ? "unsaved" : ""}`}>
        <span class="clipped">{file.name}</span>
        <span class="muted">{unsaved ? "Unsaved" : file.version && "Saved"}</span>
      </span>
      <button type="button" onClick={() => save()}>
        Save
      </button>
      <Menu label="Map options" items={items} />
      {open?.dialog === "start" && <StartDialog onClose={close} />}
      {open?.dialog === "test" && <TestDialog onClose={close} />}
      {open?.dialog === "saveAs" && <SaveAsDialog onSave={(name) => saveAs(name, open.next)} onClose={close} />}
      {open?.dialog === "conflict" && (
        <ConflictDialog name={open.name} onSaveAs={() => setOpen({ dialog: "saveAs" })} onClose={close} />
      )}
    </>
  );
}

function RunControl() {
  const { text, session, faults, preview } = useDesigner().state;
  const [open, setOpen] = useState(false);
  const [run, setRun] = useRun();
  const [ran, setRan] = useState<{ text: string; session: unknown }>();
  const running = run?.state === "running";
  const ready = !firstError(faults) && preview?.tables.some(({ columns }) => columns.length > 0);

  async function start(format: Format) {
    setRun(await call("POST /api/run", { text, format }));
    setRan({ text, session });
  }

  return (
    <>
      <button type="button" class="primary" disabled={!ready && !running} onClick={() => setOpen(true)}>
        <Icon name="play" />
        {running ? `Converting ${Math.floor((100 * run.read) / Math.max(run.total, 1))}%` : "Convert"}
      </button>
      {open && (
        <RunDialog
          run={run}
          current={ran?.text === text && ran.session === session}
          onStart={start}
          onCancel={() => call("DELETE /api/run", undefined).then(setRun)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
