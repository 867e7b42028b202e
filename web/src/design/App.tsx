import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { counted } from "../common/format";
import { type Designer, DesignerContext, useDesigner } from "./designer";
import { MapPane } from "./editor/MapPane";
import { Header } from "./Header";
import { OutlinePane } from "./outline/OutlinePane";
import { RowsPane } from "./rows/RowsPane";
import type { Pane } from "./state";
import { Banner } from "./ui/Banner";
import { IconButton } from "./ui/Icon";
import { Splitter, usePaneWidth } from "./ui/Splitter";
import { Tabs } from "./ui/Tabs";
import { Welcome } from "./Welcome";

export function App({ designer }: { designer: Designer }) {
  const [state, setState] = useState(designer.state);
  useLayoutEffect(() => {
    designer.onChange = () => setState(designer.state);
    designer.onChange();
  }, [designer]);

  return (
    <DesignerContext.Provider value={{ designer, state }}>
      {state.session.files.length > 0 ? <Workspace /> : <Welcome />}
      <Toast />
    </DesignerContext.Provider>
  );
}

function Workspace() {
  const { designer, state } = useDesigner();
  const [left, setLeft] = usePaneWidth("outline", 26);
  const [right, setRight] = usePaneWidth("map", 25);
  // In a narrow window, this is the only sign that a tick has made a column.
  const columns = state.preview?.tables.find(({ name }) => name === state.table)?.columns.length;
  const panes: { id: Pane; content: string }[] = [
    { id: "outline", content: "Outline" },
    { id: "rows", content: columns ? `Rows (${counted(columns, "column")})` : "Rows" },
    { id: "map", content: "Map" },
  ];

  return (
    <>
      <Header />
      <nav class="narrow-only">
        <Tabs label="Panes" tabs={panes} selected={state.pane} onSelect={(pane) => designer.set({ pane })} />
      </nav>
      <main
        class={`workspace showing-${state.pane} ${state.mapHidden ? "map-hidden" : ""}`}
        style={{ "--left": `${left}%`, "--right": `${right}%` }}
      >
        <OutlinePane key={state.session.key} />
        <Splitter label="Width of the outline" side="left" width={left} onResize={setLeft} />
        <RowsPane />
        <Splitter label="Width of the map" side="right" width={right} onResize={setRight} />
        <MapPane />
      </main>
    </>
  );
}

/** The latest notice. An error stays until it is dismissed, and the rest for about as long as reading takes. */
function Toast() {
  const { designer, state } = useDesigner();
  const { notice } = state;
  const dismiss = () => designer.set({ notice: undefined });

  useEffect(() => {
    if (notice?.tone !== "info") return;
    const timer = setTimeout(dismiss, 3000 + 70 * notice.text.length);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <div class="toast" role="status">
      {notice && (
        <Banner tone={notice.tone} text={notice.text}>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </Banner>
      )}
    </div>
  );
}
