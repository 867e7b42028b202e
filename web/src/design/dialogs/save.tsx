import { useEffect, useState } from "preact/hooks";
import type { SavedTest } from "../api";
import { call, hasStatus } from "../client";
import { useDesigner } from "../designer";
import { Banner } from "../ui/Banner";
import { Dialog, FormDialog } from "../ui/Dialog";
import { Command, TextField } from "../ui/fields";
import { useTask } from "../ui/task";

export function SaveAsDialog({ onSave, onClose }: { onSave: (name: string) => Promise<void>; onClose: () => void }) {
  const { file, session } = useDesigner().state;
  const [name, setName] = useState(file.name);
  const submit = () => onSave(name.endsWith(".toml") ? name : `${name}.toml`);

  return (
    <FormDialog title="Save the map" action="Save" onSubmit={submit} onClose={onClose}>
      <TextField label="File name" value={name} required onInput={setName} />
      <p class="muted">In {session.folder}</p>
    </FormDialog>
  );
}

interface ConflictProps {
  name: string;
  onSaveAs: () => void;
  onClose: () => void;
}

export function ConflictDialog({ name, onSaveAs, onClose }: ConflictProps) {
  const { designer, state } = useDesigner();
  const task = useTask();
  const known = name === state.file.name && state.file.version !== "";

  async function overwrite() {
    const version = await call("POST /api/map", { name }).then(
      (file) => file.version,
      (error) => (hasStatus(error, 404) ? "" : Promise.reject(error)),
    );
    await designer.save(name, version);
    onClose();
  }

  async function load() {
    designer.load(await call("POST /api/map", { name }));
    designer.inform(`Loaded ${name}. Undo brings your version back.`);
    onClose();
  }

  return (
    <Dialog title={known ? `${name} has changed on disk` : `${name} already exists`} onClose={onClose}>
      <p>Nothing was saved. Overwriting the file loses what is in it now.</p>
      {task.failure}
      <footer>
        <button type="button" onClick={() => task.run(overwrite)}>
          Overwrite it
        </button>
        <button type="button" onClick={() => task.run(load)}>
          Load it instead
        </button>
        <button type="button" class="primary" onClick={onSaveAs}>
          Save under another name
        </button>
      </footer>
    </Dialog>
  );
}

/** Saves the sample and its rows beside the map, which must have been saved. */
export function TestDialog({ onClose }: { onClose: () => void }) {
  const { file, text } = useDesigner().state;
  const [saved, setSaved] = useState<SavedTest>();
  const task = useTask();
  useEffect(() => task.run(() => call("POST /api/test", { name: file.name, text }).then(setSaved)), []);

  return (
    <Dialog title="Save as a test" onClose={onClose}>
      {task.busy && <progress aria-label="Saving" />}
      {task.failure}
      {saved && (
        <>
          <Banner tone="good" text={`Saved ${saved.files.join(", ")}`} />
          {saved.notice && <Banner tone="info" text={saved.notice} />}
          <p class="muted">After a change to the map, this checks that the sample still gives the same rows:</p>
          <Command text={saved.command} />
        </>
      )}
    </Dialog>
  );
}
