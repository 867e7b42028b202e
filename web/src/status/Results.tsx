import { useState } from "preact/hooks";
import { counted, formatBytes, formatCount } from "../common/format";
import { type Job, jobPath, type Reject, type RejectPage, type Table, tablePath } from "./api";
import { useJson } from "./hooks";
import { Icon } from "./Icon";
import { Problem, Scroller } from "./parts";
import { formatDuration } from "./words";

export function Results({ job }: { job: Job }) {
  const seconds = (Date.parse(job.finished ?? "") - Date.parse(job.started ?? "")) / 1000;
  return (
    <>
      <dl class="figures">
        <Figure term="Rows" value={formatCount(job.rows)} />
        <Figure term="Rejects" value={formatCount(job.rejects)} isNotable={job.rejects > 0} />
        <Figure term="Warnings" value={formatCount(job.warning_count)} isNotable={job.warning_count > 0} />
        <Figure term="Time" value={formatDuration(seconds)} />
      </dl>
      <Tables id={job.id} tables={job.tables ?? []} />
      {job.rejects > 0 && <Rejects job={job} />}
      {job.warning_count > 0 && (
        <section class="part">
          <h3>Warnings</h3>
          <ul class="warnings">
            {job.warnings?.map((warning) => (
              <li key={warning} class="notice">
                <Icon name="warning" />
                <span>{warning}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function Figure({ term, value, isNotable }: { term: string; value: string; isNotable?: boolean }) {
  return (
    <div class={isNotable ? "notable" : undefined}>
      <dt>{term}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function Tables({ id, tables }: { id: string; tables: Table[] }) {
  const [name, setName] = useState(() => tables.reduce((a, b) => (a && a.rows >= b.rows ? a : b), tables[0])?.name);
  const table = tables.find((one) => one.name === name);
  if (!table) return null;
  const files = new Set(tables.map(({ file }) => file));
  return (
    <section class="part">
      <div class="heading">
        <h3>Tables</h3>
        {files.size > 1 && (
          <a class="button" href={`${jobPath(id)}/tables.zip`} download>
            All as zip
          </a>
        )}
        {table.file && (
          <a class="button primary" href={tablePath(id, table.file)} download>
            <Icon name="download" />
            <span class="name">
              <span class="visually-hidden">Download </span>
              {table.file}
            </span>
          </a>
        )}
      </div>
      <fieldset class="tabs" aria-label="Table">
        {tables.map((one) => (
          <button key={one.name} type="button" aria-pressed={one === table} onClick={() => setName(one.name)}>
            <span class="name">{one.name}</span>
            <span class="count">{formatCount(one.rows)}</span>
          </button>
        ))}
      </fieldset>
      <Scroller label={`First rows of ${table.name}`}>
        <table>
          <thead>
            <tr>
              {table.columns.map((column) => (
                <th key={column} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.first_rows.map((row, r) => (
              <tr key={r}>
                {row.map((cell, c) => (
                  <td key={c} title={cell}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="hint">
        {table.first_rows.length < table.rows && `The first ${table.first_rows.length} of `}
        {counted(table.rows, "row")} · {counted(table.columns.length, "column")}
        {table.file ? ` · ${formatBytes(table.size ?? 0)}` : " · stored in the database"}
      </p>
    </section>
  );
}

function Rejects({ job }: { job: Job }) {
  const [starts, setStarts] = useState<number[]>([]); // of the pages after the first, up to this one
  const { data, error } = useJson<RejectPage>(`${jobPath(job.id)}/rejects?from=${starts.at(-1) ?? ""}`);
  const next = data?.next === starts.at(-1) ? undefined : data?.next;
  return (
    <section class="part">
      <div class="heading">
        <h3>Rejects</h3>
        <a class="button" href={`${jobPath(job.id)}/rejects.jsonl`} download>
          <Icon name="download" />
          <span class="visually-hidden">Download </span>rejects.jsonl
        </a>
      </div>
      <Problem message={error} />
      <ol class="rejects">
        {data?.rejects.map((reject, i) => (
          <RejectItem key={`${starts.length}:${i}`} reject={reject} upload={job.name} isOpen={i === 0} />
        ))}
      </ol>
      {(starts.length > 0 || next) && (
        <nav class="pages" aria-label="Pages of rejects">
          <button type="button" disabled={starts.length === 0} onClick={() => setStarts(starts.slice(0, -1))}>
            Previous
          </button>
          <button type="button" disabled={!data?.next} onClick={() => next && setStarts([...starts, next])}>
            Next
          </button>
        </nav>
      )}
    </section>
  );
}

function RejectItem({ reject, upload, isOpen }: { reject: Reject; upload: string; isOpen: boolean }) {
  const place = [
    reject.file !== upload && reject.file.replace(`${upload}/`, ""),
    reject.kind === "file" && "Whole file",
    reject.line > 0 && `Line ${formatCount(reject.line)}`,
    reject.field && `column ${reject.field}`,
  ].filter(Boolean);
  return (
    <li>
      <strong>{place.join(" · ")}</strong>
      <p>{reject.reason}</p>
      {reject.xml && (
        <details open={isOpen}>
          <summary>
            XML of <code>{reject.path}</code>
          </summary>
          <Scroller label={`XML at line ${reject.line}, character ${reject.column}`}>
            <pre>{reject.xml}</pre>
          </Scroller>
        </details>
      )}
    </li>
  );
}
