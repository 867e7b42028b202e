// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus and names its active cell
// biome-ignore-all lint/a11y/useSemanticElements: a table's cells cannot be placed one by one
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Column, Table } from "../api";
import { useDesigner } from "../designer";
import { Icon } from "../ui/Icon";
import { clamp, offsetShowing, range, useViewport, visibleRows } from "../ui/viewport";
import { columnEdges, fillRate, isNumeric } from "./columns";

const rowHeight = 30;
const headHeight = 54;
const numberWidth = 44;
const headRow = -1;

/** A table's rows, of which only the cells in view are rendered. The focus stays on the grid itself. */
export function Grid({ table }: { table: Table }) {
  const { designer, state } = useDesigner();
  const { columns, rows } = table;
  const { scroller, view } = useViewport();
  const edges = useMemo(() => columnEdges(table, numberWidth), [table]);
  const [cursor, setCursor] = useState({ row: headRow, column: 0 });
  const [drag, setDrag] = useState<{ from: number; to: number }>();

  const row = Math.min(cursor.row, rows.length - 1);
  const column = Math.min(cursor.column, columns.length - 1);
  const edge = (index: number) => edges[index] ?? 0;
  const columnAt = (x: number) => edges.findLastIndex((start) => start <= x);
  const lastColumn = Math.min(columnAt(view.left + view.width) + 2, columns.length);
  const shownColumns = range(Math.max(columnAt(view.left) - 1, 0), lastColumn);
  const shownRows = visibleRows(view, rowHeight, rows.length);
  const cursorShown = shownColumns.includes(column) && (row === headRow || shownRows.includes(row));

  function moveTo(wantedRow: number, wantedColumn: number) {
    const to = { row: clamp(wantedRow, headRow, rows.length - 1), column: clamp(wantedColumn, 0, columns.length - 1) };
    setCursor(to);
    const element = scroller.current;
    if (!element) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = element;
    element.scrollLeft = offsetShowing(scrollLeft, clientWidth, edge(to.column) - numberWidth, edge(to.column + 1));
    if (to.row === headRow) return;
    const top = to.row * rowHeight;
    element.scrollTop = offsetShowing(scrollTop, clientHeight, top, top + headHeight + rowHeight);
  }

  useLayoutEffect(() => {
    const index = columns.findIndex(({ name }) => name === state.newColumn);
    if (index >= 0) moveTo(headRow, index);
  }, [state.newColumn]);

  function open(row: number, index: number) {
    const chosen = columns[index];
    if (!chosen) return;
    setCursor({ row, column: index });
    const { name } = chosen;
    designer.set({
      selection: row === headRow ? { kind: "column", column: name } : { kind: "cell", row, column: name },
    });
    if (!state.waiting) designer.editor.point(chosen.span);
  }

  function reorder(from: number, index: number) {
    const moved = columns[from];
    if (!moved || index === from || !columns[index]) return;
    designer.act({ kind: "moveColumn", table: table.name, column: moved.name, index });
  }

  function press(event: KeyboardEvent) {
    const page = Math.floor((view.height - headHeight) / rowHeight);
    const far = event.ctrlKey || event.metaKey;
    const keys: Record<string, () => void> = {
      ArrowDown: () => moveTo(row + 1, column),
      ArrowUp: () => moveTo(row - 1, column),
      ArrowRight: () => moveTo(row, column + 1),
      ArrowLeft: () => moveTo(row, column - 1),
      PageDown: () => moveTo(row + page, column),
      PageUp: () => moveTo(row - page, column),
      Home: () => moveTo(far ? headRow : row, 0),
      End: () => moveTo(far ? rows.length : row, columns.length),
      Enter: () => open(row, column),
      " ": () => open(row, column),
      Escape: () => designer.set({ selection: undefined }),
    };
    if (!keys[event.key] || event.altKey) return;
    event.preventDefault();
    keys[event.key]?.();
  }

  function cell(atRow: number, index: number) {
    const { name, type } = columns[index] as Column;
    const { selection } = state;
    const selected = selection?.column === name && atRow === (selection.kind === "cell" ? selection.row : headRow);
    const dropSide = drag?.to === index && drag.from !== index && (drag.from < index ? "drop-after" : "drop-before");
    const classes = [
      "cell",
      atRow === row && index === column && "cursor",
      atRow !== headRow && isNumeric(type) && "numeric",
      dropSide,
    ];
    return {
      id: `cell-${atRow}-${index}`,
      class: classes.filter(Boolean).join(" "),
      style: { left: `${edge(index)}px`, width: `${edge(index + 1) - edge(index)}px` },
      "aria-colindex": index + 1,
      "aria-selected": selected,
      onClick: () => open(atRow, index),
    };
  }

  function dragOver(event: DragEvent, to: number) {
    if (!drag) return;
    event.preventDefault();
    if (drag.to !== to) setDrag({ ...drag, to });
  }

  const width = `${edge(columns.length)}px`;
  return (
    <div
      ref={scroller}
      class="grid"
      role="grid"
      aria-label={`Rows of ${table.name}`}
      aria-readonly="true"
      aria-rowcount={rows.length + 1}
      aria-colcount={columns.length}
      aria-activedescendant={cursorShown ? `cell-${row}-${column}` : undefined}
      tabIndex={0}
      onKeyDown={press}
    >
      <div class="grid-head" role="row" aria-rowindex={1} style={{ width }}>
        <span class="number" aria-hidden="true" />
        {shownColumns.map((index) => (
          <div
            key={index}
            role="columnheader"
            {...cell(headRow, index)}
            draggable
            onDragStart={() => setDrag({ from: index, to: index })}
            onDragOver={(event) => dragOver(event, index)}
            onDrop={() => drag && reorder(drag.from, index)}
            onDragEnd={() => setDrag(undefined)}
          >
            <Heading column={columns[index] as Column} count={table.count} />
          </div>
        ))}
      </div>
      <div class="grid-body" role="rowgroup" style={{ width, height: `${rows.length * rowHeight}px` }}>
        {shownRows.map((at) => (
          <div key={at} class="grid-row" role="row" aria-rowindex={at + 2} style={{ top: `${at * rowHeight}px` }}>
            <span class="number" aria-hidden="true">
              {at + 1}
            </span>
            {shownColumns.map((index) => (
              <div key={index} role="gridcell" {...cell(at, index)} data-missing={rows[at]?.[index] === null}>
                {rows[at]?.[index]}
              </div>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

function Heading({ column, count }: { column: Column; count: number }) {
  const rate = fillRate(column.filled, count);
  return (
    <>
      <span class="title">
        <b title={column.name}>{column.name}</b>
        {column.cost !== "streams" && (
          <span class={column.cost} role="img" aria-label={column.costNote} title={column.costNote}>
            <Icon name={column.cost === "waits" ? "clock" : "alert"} />
          </span>
        )}
        <Icon name="down" />
      </span>
      <span class="facts">
        <span>{column.type}</span>
        <span title={`Filled in ${rate}% of the rows`}>{count > 0 && `${rate}%`}</span>
      </span>
      <span class="fill" style={{ "--rate": `${rate}%` }} />
    </>
  );
}
