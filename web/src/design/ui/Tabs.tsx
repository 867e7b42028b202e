import type { ComponentChildren } from "preact";

interface Props<T> {
  label: string;
  tabs: { id: T; content: ComponentChildren }[];
  selected: T;
  onSelect: (id: T) => void;
}

export function Tabs<T extends string>({ label, tabs, selected, onSelect }: Props<T>) {
  function move(event: KeyboardEvent, index: number) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const siblings = (event.target as HTMLElement).parentElement?.querySelectorAll("button") ?? [];
    const next = [...siblings].at((index + step) % tabs.length);
    next?.focus();
    next?.click();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {tabs.map(({ id, content }, index) => (
        <button
          key={id}
          ref={id === selected ? scrollIntoView : undefined}
          type="button"
          role="tab"
          aria-selected={id === selected}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
          onKeyDown={(event) => move(event, index)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}

function scrollIntoView(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
