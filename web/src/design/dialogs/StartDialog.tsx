import { useState } from "preact/hooks";
import type { Start } from "../api";
import { useDesigner } from "../designer";
import { Dialog, FormDialog } from "../ui/Dialog";
import { FileButton, SelectField } from "../ui/fields";
import { Icon, type IconName } from "../ui/Icon";
import { useTask } from "../ui/task";

export function StartDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Start a new map" onClose={onClose}>
      <p class="muted">This replaces the map on the page. Undo brings it back.</p>
      <StartChoices withBlank onStarted={onClose} />
    </Dialog>
  );
}

export function StartChoices({ withBlank, onStarted }: { withBlank?: boolean; onStarted?: () => void }) {
  const { designer, state } = useDesigner();
  const { detected } = state.session;
  const [picking, setPicking] = useState(false);
  const task = useTask();
  const start = (from: Start) => designer.start(from).then(onStarted);
  const fromSchema = (file: File) =>
    task.run(async () => start({ from: "schema", name: file.name, xsd: await file.text() }));

  return (
    <div class="choices" aria-busy={task.busy}>
      {withBlank && (
        <button type="button" class="choice" onClick={() => task.run(() => start({ from: "nothing" }))}>
          <Choice icon="file" title="Nothing" detail="Pick the tables and values yourself" />
        </button>
      )}
      <button type="button" class="choice" onClick={() => task.run(() => start({ from: "inferred" }))}>
        <Choice icon="spark" title="Everything in the file" detail="Every value, in as many tables as it takes" />
      </button>
      <button type="button" class="choice" onClick={() => setPicking(true)}>
        <Choice
          icon="copy"
          title="A ready map"
          detail={detected ? `${detected} fits this file` : "For well-known formats, such as bank statements"}
        />
      </button>
      <FileButton class="choice" accept=".xsd" onPick={fromSchema}>
        <Choice icon="code" title="A schema" detail="Every value that an XSD file allows" />
      </FileButton>
      {task.failure}
      {picking && <ReadyMapDialog onStart={start} onClose={() => setPicking(false)} />}
    </div>
  );
}

export function Choice({ icon, title, detail }: { icon: IconName; title: string; detail: string }) {
  return (
    <>
      <Icon name={icon} />
      <span>
        <b>{title}</b>
        <span class="muted">{detail}</span>
      </span>
    </>
  );
}

function ReadyMapDialog({ onStart, onClose }: { onStart: (from: Start) => Promise<void>; onClose: () => void }) {
  const { readyMaps, detected } = useDesigner().state.session;
  const [name, setName] = useState(detected || (readyMaps[0]?.name ?? ""));
  const options = readyMaps.map(({ name }) => [name, name === detected ? `${name} (fits this file)` : name] as const);
  const submit = () => onStart({ from: "ready", name });

  return (
    <FormDialog title="Start from a ready map" action="Use this map" onSubmit={submit} onClose={onClose}>
      <SelectField label="Ready map" value={name} options={options} onChange={setName} />
      <p class="muted">{readyMaps.find((map) => map.name === name)?.description}</p>
    </FormDialog>
  );
}
