import { useEffect, useRef, useState } from "preact/hooks";
import { formatBytes } from "../common/format";
import { cancelJob, deleteJob, isActive, type Job, jobPath, retryJob, type Service, type Settings } from "./api";
import { useAction, useJson } from "./hooks";
import { Icon } from "./Icon";
import { Badge, Dialog, Meter, Problem } from "./parts";
import { Results } from "./Results";
import { SettingsFields } from "./SettingsFields";
import { capitalized, describeFailure, describeMap, formatMoment, formatName } from "./words";

interface Props {
  id: string;
  service: Service;
  onChange: () => void;
  onClose: () => void;
}

const whileActive = (job: Job) => (isActive(job) ? 500 : undefined);

export function JobPanel({ id, service, onChange, onClose }: Props) {
  const { data, error, status, reload } = useJson<Job>(jobPath(id), whileActive);
  const job = status === 404 ? undefined : data;
  const [run, actionError] = useAction();
  const [isDeleting, setDeleting] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  useEffect(onChange, [job?.state]);

  const act = async (action: () => Promise<unknown>) => {
    await run(action);
    heading.current?.focus(); // the button is about to go
    reload();
  };
  const remove = () => {
    setDeleting(false);
    void act(() => deleteJob(id).then(onClose).then(onChange));
  };
  return (
    <aside
      class="card panel"
      aria-labelledby="job-name"
      onKeyDown={(event) => event.key === "Escape" && !isDeleting && onClose()}
    >
      <div class="heading">
        <h2 id="job-name" ref={heading} tabIndex={-1}>
          <bdi>{job?.name ?? "Job"}</bdi>
        </h2>
        <span role="status">{job && <Badge job={job} />}</span>
        {job && (
          <button type="button" class="quiet" aria-label="Delete job" title="Delete" onClick={() => setDeleting(true)}>
            <Icon name="trash" />
          </button>
        )}
        <button type="button" class="quiet" aria-label="Close job" title="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      <Problem message={actionError || error} />
      {job && <Facts job={job} />}
      {job && isActive(job) && (
        <div class="working">
          {job.state === "running" ? (
            <Meter job={job} />
          ) : (
            <span class="muted">
              {job.error ? capitalized(job.error) : "Safely received, and waiting for its turn."}
            </span>
          )}
          <button type="button" onClick={() => act(() => cancelJob(id))}>
            Cancel job
          </button>
        </div>
      )}
      {job?.state === "failed" && (
        <p class="notice bad">
          <Icon name="failed" />
          <span>{describeFailure(job)}</span>
        </p>
      )}
      {(job?.state === "failed" || job?.state === "cancelled") && (
        <Retry job={job} service={service} onRetry={(settings) => act(() => retryJob(id, settings))} />
      )}
      {job?.state === "done" && <Results job={job} />}
      {job && isDeleting && (
        <Dialog title="Delete this job?" onClose={() => setDeleting(false)}>
          <p>
            <bdi class="name">{job.name}</bdi> and its results will be removed from the server.
            {job.format === "database" && " Rows that are in the database stay there."}
          </p>
          <form method="dialog" class="buttons">
            <button type="submit">Keep</button>
            <button type="button" class="primary danger" onClick={remove}>
              Delete
            </button>
          </form>
        </Dialog>
      )}
    </aside>
  );
}

function Facts({ job }: { job: Job }) {
  const facts = {
    Map: describeMap(job),
    Format: formatName(job.format),
    Size: formatBytes(job.size),
    "Sent by": job.owner,
    Received: formatMoment(job.created),
    "Kept until": job.expires && formatMoment(job.expires),
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([term, value]) =>
          value && (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Retry({ job, service, onRetry }: { job: Job; service: Service; onRetry: (settings: Settings) => void }) {
  const format = service.formats.includes(job.format) ? job.format : (service.formats[0] ?? "");
  const [settings, setSettings] = useState<Settings>({ ...job, format });
  const submit = (event: Event) => {
    event.preventDefault();
    onRetry(settings);
  };
  return (
    <form class="retry" aria-labelledby="retry-title" onSubmit={submit}>
      <h3 id="retry-title">Try again, without sending the file</h3>
      <SettingsFields
        service={service}
        settings={settings}
        onChange={setSettings}
        ownMap={job.sent_map ? "The map that was sent" : undefined}
      />
      <button type="submit" class="primary">
        <Icon name="retry" />
        Retry
      </button>
    </form>
  );
}
