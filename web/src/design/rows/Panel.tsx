import type { ComponentChildren } from "preact";
import { useDesigner } from "../designer";
import { IconButton } from "../ui/Icon";

interface Props {
  label: string;
  heading: ComponentChildren;
  children: ComponentChildren;
}

export function focusGrid(): void {
  document.querySelector<HTMLElement>(".grid")?.focus();
}

/** The panel under the rows. Closing it gives the focus back to them. */
export function Panel({ label, heading, children }: Props) {
  const { designer } = useDesigner();
  function close() {
    focusGrid();
    designer.set({ selection: undefined });
  }

  return (
    <section class="panel" aria-label={label} onKeyDown={(e) => e.key === "Escape" && !e.defaultPrevented && close()}>
      <header>
        {heading}
        <IconButton icon="close" label="Close the panel" onClick={close} />
      </header>
      {children}
    </section>
  );
}
