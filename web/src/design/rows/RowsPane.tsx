// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
import { useState } from "preact/hooks";
import { counted, formatCount } from "../../common/format";
import type { Table } from "../api";
import { useDesigner } from "../designer";
import { firstError } from "../state";
import { Banner } from "../ui/Banner";
import { Icon } from "../ui/Icon";
import { Tabs } from "../ui/Tabs";
import { FirstSteps, Unreadable } from "./FirstSteps";
import { Rejects } from "./Rejects";
import { TableView } from "./TableView";
import "./rows.css";

// No table can have this name.
const rejectsTab = "";

export function RowsPane() {
  const { designer, state } = useDesigner();
  const { outline, preview } = state;
  const table = preview?.tables.find(({ name }) => name === state.table);
  const fault = firstError(state.faults);
  const stale = fault !== undefined || (!state.waiting && preview?.text !== state.text);
  // The list of bad records gives way to the rows as soon as the map changes.
  const [rejectsOf, setRejectsOf] = useState<string>();
  const showRejects = preview !== undefined && preview.rejected > 0 && rejectsOf === preview.text;

  const tabs = (preview?.tables ?? []).map(({ name, count }) => ({
    id: name,
    content: <TabLabel icon="table" name={name} count={count} />,
  }));
  if (preview?.rejected) {
    tabs.push({ id: rejectsTab, content: <TabLabel icon="alert" name="Bad records" count={preview.rejected} /> });
  }

  function select(tab: string) {
    setRejectsOf(tab === rejectsTab ? preview?.text : undefined);
    if (tab !== rejectsTab) designer.showTable(tab);
  }

  function body() {
    if (outline?.done && outline.paths.length === 0) return <Unreadable reason={outline.error} />;
    if (!preview) return <p class="empty muted">{fault ? "The rows appear once the map is mended." : "Reading…"}</p>;
    if (showRejects) {
      return <Rejects rejects={preview.rejects} total={preview.rejected} onLeave={() => setRejectsOf(undefined)} />;
    }
    return table ? <TableView key={table.name} table={table} text={preview.text} /> : <FirstSteps />;
  }

  return (
    <section class={`pane rows-pane ${stale ? "stale" : ""}`} aria-label="Rows" aria-busy={state.waiting}>
      <header class="pane-head">
        <h2 class={table && "visually-hidden"}>Rows</h2>
        {table && (
          <Tabs label="Tables" tabs={tabs} selected={showRejects ? rejectsTab : table.name} onSelect={select} />
        )}
      </header>
      {body()}
      {fault && (
        <Banner tone="error" text={`The map has a fault${table ? ", so these rows are from before it" : ""}.`}>
          <button type="button" onClick={() => designer.showInMap(fault)}>
            Show
          </button>
        </Banner>
      )}
      {preview?.error && (
        <Banner tone="error" text={preview.error}>
          {preview.tables.every(({ count }) => count === 0) && (
            <button type="button" onClick={() => designer.start({ from: "nothing" }).catch(designer.report)}>
              Start a new map
            </button>
          )}
        </Banner>
      )}
      {preview && preview.warnings.length > 0 && (
        <details class="warnings">
          <summary>{counted(preview.warnings.length, "warning")}</summary>
          <ul tabIndex={0}>
            {preview.warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </details>
      )}
      <footer class="pane-foot">
        <span class="grow" role="status">
          {table && summary(table)}
        </span>
        {table && preview?.extent}
      </footer>
    </section>
  );
}

function TabLabel({ icon, name, count }: { icon: "table" | "alert"; name: string; count: number }) {
  return (
    <>
      <Icon name={icon} />
      {name}
      <span class={`tally ${icon}`}>{formatCount(count)}</span>
    </>
  );
}

function summary({ rows, columns, count, filtered }: Table): string {
  const first = rows.length > 0 && rows.length < count ? `First ${formatCount(rows.length)} of ` : "";
  const parts = [first + counted(count, "row"), counted(columns.length, "column")];
  if (filtered > 0) parts.push(`${formatCount(filtered)} filtered out`);
  return parts.join(" · ");
}
