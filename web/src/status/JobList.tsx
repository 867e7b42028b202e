import { counted, formatBytes, formatCount } from "../common/format";
import { type Job, type JobPage, states } from "./api";
import { addressOf, type Navigate, type View } from "./hooks";
import { Icon } from "./Icon";
import { Badge, Meter } from "./parts";
import { capitalized, describeFailure, describeMap, formatAge, formatMoment } from "./words";

interface Props {
  page: JobPage | undefined;
  view: View;
  navigate: Navigate;
}

export function JobList({ page, view, navigate }: Props) {
  const total = states.reduce((sum, state) => sum + (page?.counts[state] ?? 0), 0);
  return (
    <section class="card jobs" aria-label="Jobs">
      <div class="toolbar">
        <fieldset class="tabs" aria-label="State">
          {(["", ...states] as const).map((state) => (
            <button
              key={state}
              type="button"
              aria-pressed={view.state === state}
              onClick={() => navigate({ state, before: "" })}
            >
              {capitalized(state || "all")}
              <span class="count">{formatCount(state ? (page?.counts[state] ?? 0) : total)}</span>
            </button>
          ))}
        </fieldset>
        <label class="search">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search jobs"
            placeholder="Search"
            value={view.q}
            onInput={(event) => navigate({ q: event.currentTarget.value, before: "" }, "replaceState")}
          />
        </label>
      </div>
      <ul class="rows">
        {page?.jobs.map((job) => (
          <JobRow key={job.id} job={job} view={view} navigate={navigate} />
        ))}
      </ul>
      {page?.jobs.length === 0 && (
        <div class="empty">
          <strong>{total === 0 ? "No uploads yet" : "No jobs match"}</strong>
          {total === 0 ? (
            <span class="muted">Send a file, and follow it here. You can close the page once it is received.</span>
          ) : (
            <button type="button" onClick={() => navigate({ state: "", q: "", before: "" })}>
              Show all jobs
            </button>
          )}
        </div>
      )}
      {(view.before || page?.next) && (
        <nav class="pages" aria-label="Pages">
          <button type="button" disabled={!view.before} onClick={() => navigate({ before: "" })}>
            Newest
          </button>
          <button type="button" disabled={!page?.next} onClick={() => navigate({ before: String(page?.next) })}>
            Older
          </button>
        </nav>
      )}
    </section>
  );
}

function JobRow({ job, view, navigate }: { job: Job } & Omit<Props, "page">) {
  const open = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate({ job: job.id });
  };
  return (
    <li>
      <a id={job.id} href={addressOf({ ...view, job: job.id })} aria-current={view.job === job.id} onClick={open}>
        <div class="what">
          <bdi class="name">{job.name}</bdi>
          <span class="muted">{[formatBytes(job.size), describeMap(job), job.owner].filter(Boolean).join(" · ")}</span>
        </div>
        <Badge job={job} />
        <div class="result">
          <Result job={job} />
        </div>
        <time class="muted" dateTime={job.created} title={formatMoment(job.created)}>
          {formatAge(job.created)}
        </time>
      </a>
    </li>
  );
}

function Result({ job }: { job: Job }) {
  switch (job.state) {
    case "queued":
      return <span class="muted">{job.error ? capitalized(job.error) : "Waiting for its turn"}</span>;
    case "running":
      return <Meter job={job} />;
    case "failed":
      return <span class="muted">{describeFailure(job)}</span>;
    case "cancelled":
      return null;
    case "done": {
      const notes = [
        job.rejects > 0 && counted(job.rejects, "reject"),
        job.warning_count > 0 && counted(job.warning_count, "warning"),
      ].filter(Boolean);
      return (
        <>
          <span>{counted(job.rows, "row")}</span>
          {notes.length > 0 && <span class="notes">{notes.join(" · ")}</span>}
        </>
      );
    }
  }
}
