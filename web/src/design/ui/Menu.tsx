import { useId, useRef } from "preact/hooks";
import { Icon } from "./Icon";

export interface MenuItem {
  label: string;
  /** Makes it an item that is on or off. */
  checked?: boolean;
  onSelect: () => void;
}

export function Menu({ label, items }: { label: string; items: MenuItem[] }) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  function place() {
    const box = button.current?.getBoundingClientRect();
    if (!box || !list.current) return;
    list.current.style.top = `${box.bottom + 4}px`;
    list.current.style.right = `${innerWidth - box.right}px`;
  }

  function move(event: KeyboardEvent) {
    if (event.key === "Tab") list.current?.hidePopover();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...(list.current?.querySelectorAll("button") ?? [])];
    const focused = buttons.indexOf(event.target as HTMLButtonElement);
    buttons.at((focused + step) % buttons.length)?.focus();
  }

  function choose(item: MenuItem) {
    list.current?.hidePopover();
    item.onSelect();
  }

  return (
    <>
      <button
        ref={button}
        type="button"
        class="quiet square"
        aria-label={label}
        title={label}
        aria-haspopup="menu"
        popoverTarget={id}
        onClick={place}
      >
        <Icon name="more" />
      </button>
      <div ref={list} id={id} class="menu" popover="auto" role="menu" aria-label={label} onKeyDown={move}>
        {items.map((item, index) => (
          <button
            key={item.label}
            type="button"
            class="quiet"
            autofocus={index === 0}
            {...(item.checked === undefined
              ? { role: "menuitem" }
              : { role: "menuitemcheckbox", "aria-checked": item.checked })}
            onClick={() => choose(item)}
          >
            <span class="grow">{item.label}</span>
            {item.checked && <Icon name="check" />}
          </button>
        ))}
      </div>
    </>
  );
}
