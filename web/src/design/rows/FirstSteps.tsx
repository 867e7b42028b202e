import { useMemo } from "preact/hooks";
import { formatCount } from "../../common/format";
import type { Table } from "../api";
import { useDesigner } from "../designer";
import { StartChoices } from "../dialogs/StartDialog";
import { FileButton } from "../ui/fields";
import { Icon } from "../ui/Icon";

const mostSuggestions = 6;

/** What the rows pane shows until the map has a table. */
export function FirstSteps() {
  const { designer, state } = useDesigner();
  const { outline } = state;
  const suggestions = useMemo(() => {
    const paths = outline?.paths ?? [];
    const groups = paths.filter((path, index) => path.repeats && (paths[index + 1]?.depth ?? 0) > path.depth);
    const shallowest = groups.toSorted((a, b) => a.depth - b.depth).slice(0, mostSuggestions);
    return groups.filter((path) => shallowest.includes(path));
  }, [outline]);

  return (
    <div class="empty">
      <span class="emblem">
        <Icon name="table" />
      </span>
      <h3>What should each row be?</h3>
      <p class="muted">
        {suggestions.length > 0
          ? "Pick something that repeats, here or in the outline. Then tick the values that you want as columns."
          : "Tick the values in the outline that you want as columns."}
      </p>
      <div class="buttons">
        {suggestions.map(({ path, name, count }) => (
          <button key={path} type="button" title={path} onClick={() => designer.act({ kind: "makeTable", path })}>
            <Icon name="table" />
            {name}
            <span class="muted">{formatCount(count)}</span>
          </button>
        ))}
      </div>
      <p class="divider muted">or start from</p>
      <StartChoices />
    </div>
  );
}

export function NoColumns({ table }: { table: Table }) {
  const { designer } = useDesigner();
  const { name, path } = table;
  return (
    <div class="empty">
      <span class="emblem">
        <Icon name="check" />
      </span>
      <h3>Now tick the values that you want</h3>
      <p class="muted">Each one becomes a column. A value from higher up in the outline is repeated on every row.</p>
      {path && (
        <button type="button" class="primary" onClick={() => designer.act({ kind: "tickAll", table: name, path })}>
          Add all values of {path.split("/").at(-1)}
        </button>
      )}
    </div>
  );
}

export function Unreadable({ reason }: { reason: string }) {
  const { designer } = useDesigner();
  return (
    <div class="empty">
      <span class="emblem">
        <Icon name="alert" />
      </span>
      <h3>This file cannot be read</h3>
      <p class="muted">{reason}</p>
      <FileButton class="primary" onPick={designer.open}>
        Choose another file
      </FileButton>
    </div>
  );
}
