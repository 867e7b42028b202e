import "../common/theme.css";
import "./status.css";
import { render } from "preact";
import { useState } from "preact/hooks";
import type { Job, JobPage, Service } from "./api";
import { useJson, useView } from "./hooks";
import { Icon } from "./Icon";
import { JobList } from "./JobList";
import { JobPanel } from "./JobPanel";
import { Problem } from "./parts";
import { Tokens } from "./Tokens";
import { Uploader } from "./Uploader";
import { formatDuration } from "./words";

const listPause = ({ counts }: JobPage) => (counts.queued + counts.running > 0 ? 1000 : 5000);

function App() {
  const [view, navigate] = useView();
  const [showsTokens, setShowsTokens] = useState(false);
  const { data: service, error } = useJson<Service>("/api/service");
  const filter = new URLSearchParams({ state: view.state, q: view.q, before: view.before });
  const list = useJson<JobPage>(`/api/jobs?${filter}`, listPause);

  const showAccepted = (job: Job, isOnlyOne: boolean) => {
    if (isOnlyOne) navigate({ job: job.id });
    list.reload();
  };
  const closeJob = () => {
    navigate({ job: "" });
    requestAnimationFrame(() => document.getElementById(view.job)?.focus());
  };
  return (
    <>
      <header>
        <img src="/assets/icon.svg" alt="" width={24} height={24} />
        <h1>
          xmlrows <span class="muted">Uploads</span>
        </h1>
        {service?.operator && (
          <button type="button" class="quiet" onClick={() => setShowsTokens(true)}>
            <Icon name="key" />
            Tokens
          </button>
        )}
        {service && <bdi class="user name">{service.user ?? "Operator"}</bdi>}
      </header>
      <main class={view.job ? "with-panel" : undefined}>
        <div class="column">
          <Problem message={list.error ?? error} />
          {service && <Uploader service={service} onAccepted={showAccepted} />}
          <JobList page={list.data} view={view} navigate={navigate} />
          {service && (
            <p class="hint footnote">
              Jobs are removed {formatDuration(service.keep_seconds)} after they end.{" "}
              <a href="/api/openapi.json">API description</a>
            </p>
          )}
        </div>
        {service && view.job && (
          <JobPanel key={view.job} id={view.job} service={service} onChange={list.reload} onClose={closeJob} />
        )}
      </main>
      {showsTokens && <Tokens onClose={() => setShowsTokens(false)} />}
    </>
  );
}

render(<App />, document.getElementById("app") ?? document.body);
