// biome-ignore-all lint/a11y/useFocusableInteractive: the tree has the focus and names its active line
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the tree takes the keys for all of its lines
import { useLayoutEffect } from "preact/hooks";
import { formatCount } from "../../common/format";
import type { Mark } from "../api";
import { useDesigner } from "../designer";
import { Icon } from "../ui/Icon";
import { clamp, offsetShowing, useViewport, visibleRows } from "../ui/viewport";
import { isUsed, type Line, labelOf, type Marks, type Tick } from "./lines";

const rowHeight = 28;

interface Props {
  lines: Line[];
  marks: Marks;
  ticks: ReadonlyMap<string, Tick>;
  folded: ReadonlySet<string>;
  active: Line | undefined;
  onActivate: (line: Line) => void;
  onFold: (line: Line) => void;
}

/** The outline's lines, of which only those in view are rendered. The focus stays on the tree itself. */
export function Tree({ lines, marks, ticks, folded, active, onActivate, onFold }: Props) {
  const { designer, state } = useDesigner();
  const { scroller, view } = useViewport();
  const visible = visibleRows(view, rowHeight, lines.length);
  const position = active ? lines.indexOf(active) : -1;
  const tickOf = (line: Line) => state.ticks.get(line.path) ?? ticks.get(line.path);

  // Each search makes a new tree. Clearing one keeps in view the line that it found.
  useLayoutEffect(() => {
    if (scroller.current) scroller.current.scrollTop = (position - 5) * rowHeight;
  }, []);

  function toggle(line: Line) {
    const tick = tickOf(line);
    if (tick === undefined) return;
    if (line.tickable) designer.tick(tick ? "untick" : "tick", line.path);
    else designer.tick(tick === true ? "untickAll" : "tickAll", line.path);
  }

  function choose(line: Line) {
    const table = marks[line.path]?.tables[0];
    if (table) designer.showTable(table);
    else if (line.repeats) designer.act({ kind: "makeTable", path: line.path });
    else if (line.tickable) toggle(line);
  }

  function moveTo(wanted: number) {
    const index = clamp(wanted, 0, lines.length - 1);
    const line = lines[index];
    if (!line || !scroller.current) return;
    onActivate(line);
    const top = index * rowHeight;
    scroller.current.scrollTop = offsetShowing(scroller.current.scrollTop, view.height, top, top + rowHeight);
  }

  function press(event: KeyboardEvent) {
    const page = Math.floor(view.height / rowHeight);
    const open = active?.hasChildren && !folded.has(active.path);
    const parent = () => lines.findLastIndex((line, index) => index < position && line.depth < (active?.depth ?? 0));
    const keys: Record<string, () => void> = {
      ArrowDown: () => moveTo(position + 1),
      ArrowUp: () => moveTo(position - 1),
      PageDown: () => moveTo(position + page),
      PageUp: () => moveTo(position - page),
      Home: () => moveTo(0),
      End: () => moveTo(lines.length),
      ArrowRight: () => (open ? moveTo(position + 1) : active?.hasChildren && onFold(active)),
      ArrowLeft: () => (open ? onFold(active) : moveTo(parent())),
      " ": () => active && toggle(active),
      Enter: () => active && choose(active),
    };
    if (!keys[event.key] || event.altKey) return;
    event.preventDefault();
    keys[event.key]?.();
  }

  function click(event: MouseEvent, line: Line) {
    const target = event.target as Element;
    onActivate(line);
    if (target.closest(".twisty")) onFold(line);
    else if (target.closest(".box")) toggle(line);
    else if (target.closest(".pivot")) designer.act((table) => ({ kind: "pivot", table, path: line.path }));
    else if (event.detail < 2) choose(line); // a double click is one choice
  }

  return (
    <div
      ref={scroller}
      class="tree"
      role="tree"
      aria-label="Elements and values"
      aria-describedby="tree-keys"
      aria-activedescendant={visible.includes(position) ? `line-${position}` : undefined}
      tabIndex={0}
      onKeyDown={press}
      onFocus={(event) => position < 0 && event.currentTarget.matches(":focus-visible") && moveTo(0)}
    >
      <div role="none" style={{ height: `${lines.length * rowHeight}px` }}>
        {visible.map((index) => {
          const line = lines[index] as Line;
          const tick = tickOf(line);
          return (
            <div
              key={line.path}
              id={`line-${index}`}
              class={index === position ? "line active" : "line"}
              role="treeitem"
              aria-level={line.depth + 1}
              aria-checked={tick}
              aria-expanded={line.hasChildren ? !folded.has(line.path) : undefined}
              data-path={line.path}
              style={{ top: `${index * rowHeight}px`, "--depth": line.depth }}
              onClick={(event) => click(event, line)}
            >
              <LineContent line={line} mark={marks[line.path]} tick={tick} shownTable={state.table} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

interface ContentProps {
  line: Line;
  mark: Mark | undefined;
  tick: Tick | undefined;
  shownTable: string;
}

function LineContent({ line, mark, tick, shownTable }: ContentProps) {
  const table = mark?.tables[0];
  return (
    <>
      {line.hasChildren ? (
        <span class="twisty">
          <Icon name="down" />
        </span>
      ) : (
        <span class="leaf" />
      )}
      {tick === undefined ? (
        <span class="no-box" />
      ) : (
        <span class="box" title={line.tickable ? "Show as a column" : "Show all of its values as columns"}>
          {tick && <Icon name={tick === true ? "check" : "dash"} />}
        </span>
      )}
      <span class={line.hasChildren || line.repeats ? "name group" : "name"}>{labelOf(line)}</span>
      {line.tickable && !tick && isUsed(mark) && (
        <span class="used" title="The map reads this, though no column shows it as it is">
          used
        </span>
      )}
      <span class="sample">{line.samples[0]}</span>
      {line.pivotable && (
        <span class="pill pivot" title="Make a column for each name in this list">
          Pivot
        </span>
      )}
      {(table || line.repeats) && (
        <span class={`pill ${table ? "made" : ""} ${mark?.tables.includes(shownTable) ? "shown" : ""}`}>
          <Icon name="table" />
          {table ? "Table" : "Make table"}
        </span>
      )}
      <span class="count">{formatCount(line.count)}</span>
    </>
  );
}
