import { counted, formatCount } from "../../common/format";
import type { Reject } from "../api";
import { useDesigner } from "../designer";
import { Xml } from "./SourcePanel";

export function Rejects({ rejects, total, onLeave }: { rejects: Reject[]; total: number; onLeave: () => void }) {
  const { designer, state } = useDesigner();
  const isShown = ({ table, column }: Reject) =>
    state.preview?.tables.some(({ name, columns }) => name === table && columns.some((c) => c.name === column));

  function showColumn({ table, column }: Reject) {
    designer.showTable(table);
    designer.set({ selection: { kind: "column", column }, newColumn: column });
    onLeave();
  }

  return (
    <div class="rejects stack">
      <p class="muted">
        {counted(total, "record")} gave no row.
        {total > rejects.length && ` These are the first ${formatCount(rejects.length)}.`}
      </p>
      {rejects.map((reject, index) => (
        <details key={index} open={index === 0}>
          <summary>
            <b>Line {formatCount(reject.line)}</b> {reject.reason}
          </summary>
          <div class="toolbar">
            <span class="grow">
              {reject.remedy} <span class="muted">In {reject.file}.</span>
            </span>
            {isShown(reject) && (
              <button type="button" onClick={() => showColumn(reject)}>
                Open {reject.column}
              </button>
            )}
          </div>
          {reject.xml && <Xml xml={reject.xml} />}
        </details>
      ))}
    </div>
  );
}
