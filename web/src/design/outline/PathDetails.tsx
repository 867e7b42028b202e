import { counted, formatCount } from "../../common/format";
import type { Mark } from "../api";
import { useDesigner } from "../designer";
import type { Line } from "./lines";

/** All about one line of the outline, with a button for each thing that can be done with it. */
export function PathDetails({ line, mark }: { line: Line; mark: Mark | undefined }) {
  const { designer } = useDesigner();
  const { path } = line;
  const facts = [`Found ${counted(line.count, "time")}`];
  if (line.tickable) facts.push(`${formatCount(line.filled)} with a value`);
  if (line.note) facts.push(line.note);
  const columns = mark?.columns.map(({ table, column }) => `${column} in ${table}`).join(", ");
  const samples = line.samples.join("  ·  ");

  return (
    <section class="path-details" aria-label="Selected element">
      <b title={path}>{path.slice(1).split("/").slice(-3).join(" › ")}</b>
      <span class="muted">{facts.join(" · ")}</span>
      {samples && <span title={samples}>{samples}</span>}
      {columns && <span class="muted">Shown as {columns}</span>}
      <div class="buttons">
        {(line.repeats || line.hasChildren) && !mark?.tables.length && (
          <button type="button" onClick={() => designer.act({ kind: "makeTable", path })}>
            Make table
          </button>
        )}
        {line.hasChildren && (
          <>
            <button type="button" onClick={() => designer.act((table) => ({ kind: "tickAll", table, path }))}>
              Add its values
            </button>
            <button
              type="button"
              title="Lists inside it become tables of their own"
              onClick={() => designer.act((table) => ({ kind: "tickAll", table, path, deep: true }))}
            >
              Add lists too
            </button>
          </>
        )}
        {line.pivotable && (
          <button type="button" onClick={() => designer.act((table) => ({ kind: "pivot", table, path }))}>
            A column for each name
          </button>
        )}
      </div>
    </section>
  );
}
