import { useEffect, useRef, useState } from "preact/hooks";
import { counted, formatBytes } from "../common/format";
import { messageOf } from "../common/http";
import { type Job, type Service, type Settings, upload } from "./api";
import { Icon } from "./Icon";
import { SettingsFields } from "./SettingsFields";
import { capitalized } from "./words";

/** A file that the server has not accepted yet. */
interface Pending {
  key: number;
  file: File;
  abort: AbortController;
  /** The fraction that has been sent, once it is on its way. */
  sent?: number;
  error?: string;
}

/** Leaves some of the browser's six connections for the list of jobs. */
const uploadsAtOnce = 3;
let lastKey = 0;

interface Props {
  service: Service;
  onAccepted: (job: Job, isOnlyOne: boolean) => void;
}

export function Uploader({ service, onAccepted }: Props) {
  const [pending, setPending] = useState<Pending[]>([]);
  const [settings, setSettings] = useState<Settings>({ format: service.formats[0] ?? "" });
  const [map, setMap] = useState<File>();
  const [received, setReceived] = useState("");
  const submit = useRef<HTMLButtonElement>(null);
  const tooLarge = `the file is larger than ${formatBytes(service.limits.upload)}, which is the limit`;
  const fits = (file: File) => file.size <= service.limits.upload;
  const ready = pending.filter(({ file, sent }) => sent === undefined && fits(file));

  const add = (files: File[]) => {
    const added = files.map((file) => {
      return { key: ++lastKey, file, abort: new AbortController(), error: fits(file) ? undefined : tooLarge };
    });
    setPending((all) => [...all, ...added]);
    setReceived("");
    requestAnimationFrame(() => submit.current?.focus());
  };
  const update = (key: number, change: Partial<Pending>) =>
    setPending((all) => all.map((one) => (one.key === key ? { ...one, ...change } : one)));
  const remove = (key: number) => setPending((all) => all.filter((one) => one.key !== key));

  const send = () => {
    const waiting = [...ready];
    let accepted = 0;
    for (const { key } of waiting) update(key, { sent: 0, error: undefined });
    const sendInTurn = async () => {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        const { key, file, abort } = next;
        if (abort.signal.aborted) continue;
        try {
          const onProgress = (sent: number) => update(key, { sent });
          onAccepted(await upload({ file, settings, map, signal: abort.signal, onProgress }), ready.length === 1);
          remove(key);
          setReceived(`${counted(++accepted, "file")} safely received.`);
        } catch (error) {
          update(key, { sent: undefined, error: messageOf(error) });
        }
      }
    };
    for (let i = 0; i < uploadsAtOnce; i++) void sendInTurn();
  };

  const isDragging = useDrop(add);
  useLeaveWarning(pending.some(({ sent }) => sent !== undefined));
  return (
    <form
      class="card uploader"
      aria-label="Upload"
      onSubmit={(event) => {
        event.preventDefault();
        send();
      }}
    >
      <label class={isDragging ? "drop dragging" : "drop"}>
        <input
          type="file"
          multiple
          class="visually-hidden"
          onChange={({ currentTarget }) => {
            add([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
        <Icon name="upload" />
        <strong>
          Drop files here, or <u>choose them</u>
        </strong>
        <span class="hint">XML, CSV or archives, up to {formatBytes(service.limits.upload)} each</span>
      </label>
      <SettingsFields service={service} settings={settings} onChange={setSettings} ownMap={map?.name}>
        {service.operator && (
          <label class="wide">
            <span>Your own map</span>
            <input type="file" accept=".toml" onChange={(event) => setMap(event.currentTarget.files?.[0])} />
          </label>
        )}
      </SettingsFields>
      {pending.length > 0 && (
        <ul class="pending">
          {pending.map((one) => (
            <PendingFile key={one.key} pending={one} onRemove={() => remove(one.key)} />
          ))}
        </ul>
      )}
      <div class="send">
        <span class="received" role="status">
          {received}
        </span>
        {ready.length > 0 && (
          <button ref={submit} type="submit" class="primary">
            Convert {counted(ready.length, "file")}
          </button>
        )}
      </div>
    </form>
  );
}

function PendingFile({ pending, onRemove }: { pending: Pending; onRemove: () => void }) {
  const { file, sent, error, abort } = pending;
  const stop = () => {
    abort.abort();
    onRemove();
  };
  return (
    <li>
      <bdi class="name">{file.name}</bdi>
      {sent !== undefined && <progress aria-label={`Upload of ${file.name}`} value={sent} />}
      <span class="muted">{sent === 1 ? "Saving" : formatBytes(file.size)}</span>
      <button type="button" class="quiet" aria-label={`Remove ${file.name}`} disabled={sent === 1} onClick={stop}>
        <Icon name="close" />
      </button>
      {error && (
        <span class="refused" role="alert">
          {capitalized(error)}
        </span>
      )}
    </li>
  );
}

/** Takes files dropped anywhere, since a near miss would make the browser leave the page. */
function useDrop(onDrop: (files: File[]) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const handle = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        setDragging(type === "dragover");
        if (type === "drop") onDrop([...event.dataTransfer.files]);
      };
      addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onDrop]);
  return isDragging;
}

function useLeaveWarning(isSending: boolean): void {
  useEffect(() => {
    const warn = (event: Event) => event.preventDefault();
    if (isSending) addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isSending]);
}
