import { useState } from "preact/hooks";
import type { Table } from "../api";
import { useDesigner } from "../designer";
import { FilterDialog, FilterFormulaDialog, FormulaDialog, RenameTableDialog } from "../dialogs/table";
import { Banner } from "../ui/Banner";
import { Hint } from "../ui/Hint";
import { Icon, IconButton } from "../ui/Icon";
import { Menu, type MenuItem } from "../ui/Menu";
import { ColumnPanel } from "./ColumnPanel";
import { NoColumns } from "./FirstSteps";
import { Grid } from "./Grid";
import { SourcePanel } from "./SourcePanel";

type Open = "filter" | "filterFormula" | "newColumn" | "formula" | "rename";

export function TableView({ table, text }: { table: Table; text: string }) {
  const { designer, state } = useDesigner();
  const [open, setOpen] = useState<Open>();
  const { selection } = state;
  const { name, optional } = table;
  const column = table.columns.find((column) => column.name === selection?.column);
  const element = table.path.split("/").at(-1);
  const dialog = { table, onClose: () => setOpen(undefined) };

  const items: MenuItem[] = [
    { label: "Rename table…", onSelect: () => setOpen("rename") },
    { label: "Filter with a formula…", onSelect: () => setOpen("filterFormula") },
    { label: "Show in the map", onSelect: () => designer.showInMap(table.span) },
    { label: "Remove table", onSelect: () => designer.act({ kind: "removeTable", table: name }) },
  ];
  if (optional !== null) {
    items.splice(1, 0, {
      label: `Keep a row for a parent with no ${element || "match"}`,
      checked: optional,
      onSelect: () => designer.act({ kind: "setOptional", table: name, optional: !optional }),
    });
  }

  return (
    <>
      <div class="toolbar">
        <span class="grow muted clipped" title={table.path}>
          {element && (
            <>
              One row for each <b>{element}</b>
            </>
          )}
        </span>
        <button type="button" class="quiet" disabled={table.columns.length === 0} onClick={() => setOpen("filter")}>
          <Icon name="filter" />
          Filter
        </button>
        <button type="button" class="quiet" onClick={() => setOpen("newColumn")}>
          <Icon name="plus" />
          Computed column
        </button>
        <Menu label="Table options" items={items} />
      </div>
      {table.filter && (
        <div class="filter-bar">
          <span class="muted">Only rows where</span>
          <button type="button" class="quiet" title="Edit the filter" onClick={() => setOpen("filterFormula")}>
            <code class="clipped">{table.filter}</code>
          </button>
          <IconButton
            icon="close"
            label="Remove the filter"
            onClick={() => designer.act({ kind: "setFilter", table: name, expression: "" })}
          />
        </div>
      )}
      {table.columns.length > 0 && table.note && <Banner tone="info" text={table.note} />}
      {table.columns.length > 0 ? <Grid table={table} /> : <NoColumns table={table} />}
      {table.rows.length > 0 && table.columns.length > 0 && !selection && state.faults.length === 0 && (
        <Hint name="grid" text="Click a heading to change its column, or a cell to see its XML." />
      )}
      {column && selection?.kind === "column" && (
        <ColumnPanel
          table={table}
          column={column}
          onFormula={() => setOpen("formula")}
          onFilter={() => setOpen("filter")}
        />
      )}
      {selection?.kind === "cell" && selection.row < table.rows.length && (
        <SourcePanel text={text} table={name} row={selection.row} column={selection.column} />
      )}
      {open === "filter" && <FilterDialog {...dialog} column={column} />}
      {open === "filterFormula" && <FilterFormulaDialog {...dialog} />}
      {open === "newColumn" && <FormulaDialog {...dialog} />}
      {open === "formula" && <FormulaDialog {...dialog} column={column} />}
      {open === "rename" && <RenameTableDialog {...dialog} />}
    </>
  );
}
