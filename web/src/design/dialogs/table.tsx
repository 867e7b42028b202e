import { useState } from "preact/hooks";
import type { Column, Operator, Table } from "../api";
import { useDesigner } from "../designer";
import { Formula } from "../editor/Formula";
import { FormDialog } from "../ui/Dialog";
import { SelectField, TextField } from "../ui/fields";

interface Props {
  table: Table;
  column?: Column;
  onClose: () => void;
}

const operators: [Operator, string][] = [
  ["=", "is"],
  ["!=", "is not"],
  ["contains", "contains"],
  ["startsWith", "starts with"],
  [">", "is more than"],
  [">=", "is at least"],
  ["<", "is less than"],
  ["<=", "is at most"],
  ["filled", "is filled"],
  ["empty", "is empty"],
];

export function FilterDialog({ table, column: chosen, onClose }: Props) {
  const { designer } = useDesigner();
  const [column, setColumn] = useState((chosen ?? table.columns[0])?.name ?? "");
  const [operator, setOperator] = useState<Operator>("=");
  const [value, setValue] = useState("");
  const submit = () => designer.edit({ kind: "addFilter", table: table.name, column, operator, value });
  const columns = table.columns.map(({ name }) => [name, name] as const);

  return (
    <FormDialog title="Keep only some rows" action="Add filter" onSubmit={submit} onClose={onClose}>
      <div class="fields">
        <SelectField label="Column" value={column} options={columns} onChange={setColumn} />
        <SelectField label="Test" value={operator} options={operators} onChange={setOperator} />
        {operator !== "filled" && operator !== "empty" && <TextField label="Value" value={value} onInput={setValue} />}
      </div>
      {table.filter && <p class="muted">A row must also pass the filter that the table already has.</p>}
    </FormDialog>
  );
}

const formulaHint = "Names and functions are suggested as you type. Ctrl+Space lists them all.";

export function FilterFormulaDialog({ table, onClose }: Props) {
  const { designer } = useDesigner();
  const [expression, setExpression] = useState(table.filter);
  const submit = () => designer.edit({ kind: "setFilter", table: table.name, expression });

  return (
    <FormDialog title="Filter with a formula" action="Apply" onSubmit={submit} onClose={onClose}>
      <Formula
        label="Keep rows where"
        table={table.name}
        initial={table.filter}
        example="Such as Quantity > 1 or Price > 100"
        onInput={setExpression}
      />
      <p class="muted">{formulaHint}</p>
    </FormDialog>
  );
}

/** Changes the formula of `column`, or else adds a column. */
export function FormulaDialog({ table, column, onClose }: Props) {
  const { designer } = useDesigner();
  const [name, setName] = useState(column?.name ?? "");
  const [expression, setExpression] = useState(column?.expression ?? "");

  async function submit() {
    // The same action changes a column, so a name in use would replace one unasked.
    if (!column && table.columns.some((other) => other.name === name)) {
      throw new Error(`This table already has a column named ${name}.`);
    }
    await designer.edit({ kind: "compute", table: table.name, column: name, expression });
  }

  return (
    <FormDialog
      title={column ? `Formula of ${column.name}` : "Computed column"}
      action={column ? "Apply" : "Add column"}
      onSubmit={submit}
      onClose={onClose}
    >
      {!column && <TextField label="Name" value={name} required onInput={setName} />}
      <Formula
        label="Formula"
        table={table.name}
        initial={column?.expression ?? ""}
        example="Such as Quantity * Price, or concat(First, ' ', Last)"
        onInput={setExpression}
      />
      <p class="muted">{formulaHint}</p>
    </FormDialog>
  );
}

export function RenameTableDialog({ table, onClose }: Props) {
  const { designer } = useDesigner();
  const [name, setName] = useState(table.name);
  const submit = () => designer.edit({ kind: "renameTable", table: table.name, name });

  return (
    <FormDialog title="Rename table" action="Rename" onSubmit={submit} onClose={onClose}>
      <TextField label="Name" value={name} required onInput={setName} />
    </FormDialog>
  );
}
