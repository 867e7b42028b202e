import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted, formatCount } from "../../common/format";
import type { Column, Table } from "../api";
import { explain } from "../client";
import { useDesigner } from "../designer";
import { Banner } from "../ui/Banner";
import { SelectField } from "../ui/fields";
import { Icon, IconButton } from "../ui/Icon";
import { focusGrid, Panel } from "./Panel";

interface Props {
  table: Table;
  column: Column;
  onFormula: () => void;
  onFilter: () => void;
}

/** A column's settings. Each takes effect as soon as it is set. */
export function ColumnPanel({ table, column, onFormula, onFilter }: Props) {
  const { designer, state } = useDesigner();
  const [error, setError] = useState("");
  // A setting that follows a rename at once must use the new name, which no preview has yet.
  const name = useRef(column.name);
  // It counts the columns shown. A rename is no new column, and must not wipe what is being typed in the next field.
  const [owner, setOwner] = useState(0);
  useLayoutEffect(() => {
    if (name.current !== column.name) setOwner((count) => count + 1);
    name.current = column.name;
    setError("");
  }, [column.name]);

  // What the user has just chosen shows until a preview confirms it.
  const [chosen, setChosen] = useState<Partial<Column>>({});
  useLayoutEffect(() => setChosen({}), [column]);

  const target = () => ({ table: table.name, column: name.current });
  function settle(edit: Promise<void>) {
    setError("");
    edit.catch((cause) => {
      name.current = column.name;
      setChosen({});
      setError(explain(cause));
    });
  }

  function rename(to: string) {
    settle(designer.edit({ kind: "renameColumn", ...target(), name: to }));
    name.current = to;
  }

  const index = table.columns.indexOf(column);
  const move = (step: number) => settle(designer.edit({ kind: "moveColumn", ...target(), index: index + step }));
  function setType(type: string) {
    setChosen({ ...chosen, type });
    settle(designer.edit({ kind: "setType", ...target(), type }));
  }
  function setRequired(required: boolean) {
    setChosen({ ...chosen, required });
    settle(designer.edit({ kind: "setRequired", ...target(), required }));
  }
  const setDefault = (value: string) =>
    settle(designer.edit({ kind: "setDefault", ...target(), value: value || null }));
  const remove = () => settle(designer.edit({ kind: "removeColumn", ...target() }).then(focusGrid));
  const { type, required } = { ...column, ...chosen };
  const types = [...new Set([...state.session.types, type])];

  const heading = (
    <>
      <h3>{column.name}</h3>
      <span class="muted grow">
        Filled in {formatCount(column.filled)} of {counted(table.count, "row")}
      </span>
      <IconButton icon="left" label="Move left" disabled={index === 0} onClick={() => move(-1)} />
      <IconButton
        icon="right"
        label="Move right"
        disabled={index === table.columns.length - 1}
        onClick={() => move(1)}
      />
      <IconButton icon="filter" label="Filter by this column" onClick={onFilter} />
      <IconButton icon="trash" label="Remove column" onClick={remove} />
    </>
  );

  return (
    <Panel label="Column settings" heading={heading}>
      <div class="stack panel-body">
        <div class="fields">
          <Setting label="Name" owner={owner} value={column.name} onCommit={rename} />
          <SelectField label="Type" value={type} options={types.map((t) => [t, t])} onChange={setType} />
          {type.startsWith("decimal") && (
            <Setting
              label="Digits, decimals"
              example="Such as 18,2"
              owner={owner}
              value={type.slice("decimal(".length, -1)}
              onCommit={(size) => setType(size ? `decimal(${size.replaceAll(" ", "")})` : "decimal")}
            />
          )}
          <Setting label="If empty, use" owner={owner} value={column.default ?? ""} onCommit={setDefault} />
          <label class="check" title="A row without this value becomes a bad record">
            <input type="checkbox" checked={required} onChange={(e) => setRequired(e.currentTarget.checked)} />
            Required
          </label>
        </div>
        {error && <Banner tone="error" text={error} />}
        <div class="command">
          <code class="grow">{column.path || column.expression}</code>
          <button type="button" onClick={onFormula}>
            Edit formula
          </button>
        </div>
        <p class={`cost ${column.cost}`}>
          <Icon name={({ streams: "check", waits: "clock", holds: "alert" } as const)[column.cost]} />
          {column.costNote || "Streams: it needs no extra memory, however large the file."}
        </p>
      </div>
    </Panel>
  );
}

interface SettingProps {
  label: string;
  /** The column, on whose change anything half typed is dropped. */
  owner: number;
  value: string;
  example?: string;
  onCommit: (value: string) => void;
}

/** A text that is committed on Enter or on leaving it, and that a new preview does not wipe while it is typed. */
function Setting({ label, owner, value, example, onCommit }: SettingProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
  }, [owner, value]);

  return (
    <label class="field">
      {label}
      <input
        ref={input}
        placeholder={example}
        spellcheck={false}
        onChange={(event) => onCommit(event.currentTarget.value)}
      />
    </label>
  );
}
