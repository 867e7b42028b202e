import { useEffect, useState } from "preact/hooks";
import { counted, formatBytes } from "../../common/format";
import type { Format, Run } from "../api";
import { call, explain, hasStatus } from "../client";
import { useDesigner } from "../designer";
import { Banner } from "../ui/Banner";
import { Dialog } from "../ui/Dialog";
import { Command, SelectField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { useTask } from "../ui/task";

const pollPause = 250;

const formatNames: Record<Format, string> = {
  csv: "CSV",
  tsv: "TSV",
  jsonl: "JSON Lines",
  parquet: "Parquet",
  xlsx: "Excel",
};

/** Follows the server's latest run, which goes on while the dialog is closed and across a reload. */
export function useRun(): [Run | undefined, (run: Run) => void] {
  const { designer } = useDesigner();
  const [run, setRun] = useState<Run>();

  useEffect(() => {
    if (run && run.state !== "running") return;
    const request = new AbortController();
    const poll = () =>
      call("GET /api/run", undefined, { signal: request.signal })
        .then(setRun)
        .catch((error) => {
          if (request.signal.aborted || hasStatus(error, 404)) return;
          designer.report(error);
          setRun(undefined);
        });
    const timer = setTimeout(poll, run ? pollPause : 0);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [designer, run]);

  return [run, setRun];
}

interface Props {
  run: Run | undefined;
  /** The run is known to be of the present map and files. */
  current: boolean;
  onStart: (format: Format) => Promise<void>;
  onCancel: () => Promise<void>;
  onClose: () => void;
}

export function RunDialog({ run, current, onStart, onCancel, onClose }: Props) {
  const { session } = useDesigner().state;
  const [format, setFormat] = useState<Format>("csv");
  const task = useTask();
  const running = run?.state === "running";
  const formats = session.formats.map((format) => [format, formatNames[format]] as const);

  return (
    <Dialog title="Convert the whole file" onClose={onClose}>
      <div class="fields">
        <SelectField label="Format" value={format} options={formats} onChange={setFormat} />
        <button
          type="button"
          class={running ? "" : "primary"}
          onClick={() => task.run(running ? onCancel : () => onStart(format))}
        >
          {running ? "Cancel the run" : "Start"}
        </button>
      </div>
      {task.failure}
      {run && running && <Progress run={run} />}
      <div class="stack" role="status">
        {run && !running && <Outcome run={run} current={current} />}
      </div>
      <h3>From the command line</h3>
      <CommandLine format={format} />
    </Dialog>
  );
}

function Progress({ run: { read, total, seconds } }: { run: Run }) {
  const left = read > 0 && seconds > 1 ? `, about ${Math.ceil((seconds * (total - read)) / read)} s left` : "";
  return (
    <div class="field">
      <progress aria-label="Converted" value={read} max={total} />
      {formatBytes(read)} of {formatBytes(total)}
      {left}
    </div>
  );
}

function Outcome({ run, current }: { run: Run; current: boolean }) {
  const took = run.seconds < 1 ? "under a second" : `${run.seconds.toFixed(1)} s`;
  if (run.state === "cancelled") return <Banner tone="info" text="The run was cancelled." />;
  return (
    <>
      {run.state === "failed" && <Banner tone="error" text={run.error} />}
      {run.state === "done" && current && <Banner tone="good" text={`${counted(run.rows, "row")} in ${took}`} />}
      {!current && <Banner tone="info" text="This is an earlier run. Start again for the map as it is now." />}
      {run.rejected > 0 && <Banner tone="warning" text={`${counted(run.rejected, "bad record")} set aside`} />}
      {run.warnings.map((warning) => (
        <Banner key={warning} tone="warning" text={warning} />
      ))}
      {run.files.map(({ name, size, url }) => (
        <a key={url} class="button download" href={url} download={name}>
          <Icon name="download" />
          <span class="grow clipped">{name}</span>
          <span class="muted">{formatBytes(size)}</span>
        </a>
      ))}
    </>
  );
}

function CommandLine({ format }: { format: Format }) {
  const { file, text } = useDesigner().state;
  const [command, setCommand] = useState("");
  const [error, setError] = useState("");

  useEffect(() => {
    const request = new AbortController();
    call("POST /api/command", { name: file.name, text, format }, { signal: request.signal })
      .then((reply) => setCommand(reply.command))
      .catch((cause) => request.signal.aborted || setError(explain(cause)));
    return () => request.abort();
  }, [file.name, text, format]);

  if (error) return <Banner tone="error" text={error} />;
  return (
    <>
      <Command text={command} />
      {text !== file.text && <p class="muted">Save the map as {file.name} before you run this.</p>}
    </>
  );
}
