import { useLayoutEffect, useRef } from "preact/hooks";
import { useDesigner } from "../designer";
import { Icon, IconButton } from "../ui/Icon";
import "./editor.css";

export function MapPane() {
  const { designer, state } = useDesigner();
  const { editor } = designer;
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => parent.current?.append(editor.view.dom), [editor]);

  return (
    <section class="pane map-pane" aria-label="Map">
      <header class="pane-head">
        <h2>Map</h2>
        <span class="muted grow">TOML</span>
        <IconButton icon="close" label="Hide the map text" onClick={() => designer.set({ mapHidden: true })} />
      </header>
      <div class="map-text" ref={parent} />
      {state.faults.length > 0 && (
        <ul class="faults" aria-label="Faults">
          {state.faults.map(({ fix, ...fault }) => (
            <li key={`${fault.from} ${fault.message}`} class={fault.severity}>
              <Icon name="alert" />
              <button type="button" class="quiet fault" onClick={() => editor.select(fault)}>
                {fault.line > 0 && <b>Line {fault.line}: </b>}
                {fault.message}
              </button>
              {fix && (
                // While a preview is due, the span may be that of an older text.
                <button type="button" title={fix.text} disabled={state.waiting} onClick={() => editor.mend(fix)}>
                  Fix
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
