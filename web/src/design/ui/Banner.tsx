import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

const icons = { info: "info", good: "check", warning: "alert", error: "alert" } as const;

interface Props {
  tone: keyof typeof icons;
  text: string;
  /** Buttons. */
  children?: ComponentChildren;
}

export function Banner({ tone, text, children }: Props) {
  return (
    <div class={`banner ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon name={icons[tone]} />
      <span class="grow">{text}</span>
      {children}
    </div>
  );
}
