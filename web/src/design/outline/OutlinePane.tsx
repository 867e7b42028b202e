import { useMemo, useState } from "preact/hooks";
import { counted, formatBytes, formatCount } from "../../common/format";
import { useDesigner } from "../designer";
import { Banner } from "../ui/Banner";
import { Icon } from "../ui/Icon";
import { isUsed, type Line, linesOf, type Marks, search, ticksOf, type Usage, unfolded } from "./lines";
import { PathDetails } from "./PathDetails";
import { Tree } from "./Tree";
import "./outline.css";

const noMarks: Marks = {};

export function OutlinePane() {
  const { outline, preview } = useDesigner().state;
  const marks = preview?.marks ?? noMarks;
  const [query, setQuery] = useState("");
  const [usage, setUsage] = useState<Usage>("all");
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [activePath, setActivePath] = useState("");

  const lines = useMemo(() => linesOf(outline?.paths ?? []), [outline]);
  const ticks = useMemo(() => ticksOf(lines, marks), [lines, marks]);
  const found = useMemo(() => search(lines, query, usage, marks), [lines, query, usage, marks]);
  const shown = useMemo(() => unfolded(found, folded), [found, folded]);
  const active = useMemo(() => shown.find(({ path }) => path === activePath), [shown, activePath]);
  const coverage = useMemo(() => {
    const values = lines.filter(({ tickable }) => tickable);
    const used = values.filter(({ path }) => isUsed(marks[path]));
    return `${formatCount(used.length)} of ${counted(values.length, "value")} used`;
  }, [lines, marks]);

  function fold({ path }: Line) {
    const next = new Set(folded);
    if (!next.delete(path)) next.add(path);
    setFolded(next);
  }

  function find(text: string) {
    setQuery(text);
    setFolded(new Set()); // a match must not hide in a folded element
  }

  return (
    <section class="pane outline-pane" aria-label="Outline">
      <header class="pane-head">
        <h2>Outline</h2>
        <span class="muted grow">{outline && coverage}</span>
      </header>
      <div class="toolbar">
        <label class="search grow">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search the outline"
            placeholder="Search names and values"
            value={query}
            onInput={(event) => find(event.currentTarget.value)}
          />
        </label>
        <select aria-label="Values to list" value={usage} onChange={(e) => setUsage(e.currentTarget.value as Usage)}>
          <option value="all">All</option>
          <option value="used">Used</option>
          <option value="unused">Unused</option>
        </select>
      </div>
      {outline?.error && <Banner tone="warning" text={outline.error} />}
      {shown.length > 0 ? (
        <Tree
          key={`${query} ${usage}`}
          lines={shown}
          marks={marks}
          ticks={ticks}
          folded={folded}
          active={active}
          onActivate={({ path }) => setActivePath(path)}
          onFold={fold}
        />
      ) : (
        <p class="empty muted">{lines.length > 0 || outline?.done ? "Nothing found." : "Reading the file…"}</p>
      )}
      <p id="tree-keys" hidden>
        Space ticks a value. Enter makes a table of a repeating element.
      </p>
      {active && <PathDetails line={active} mark={marks[active.path]} />}
      <footer class="pane-foot">
        {outline && !outline.done && <progress aria-label="Outline read" value={outline.read} max={outline.total} />}
        {outline &&
          (outline.done && !outline.error
            ? `${counted(lines.length, "path")} in the whole ${formatBytes(outline.total)}`
            : `${counted(lines.length, "path")} in ${formatBytes(outline.read)} of ${formatBytes(outline.total)}`)}
      </footer>
    </section>
  );
}
