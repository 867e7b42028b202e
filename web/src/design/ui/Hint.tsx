import { useState } from "preact/hooks";
import { Banner } from "./Banner";

/** Advice for a first run. Once dismissed, the browser does not show it again. */
export function Hint({ name, text }: { name: string; text: string }) {
  const key = `xmlrows.design.hint.${name}`;
  const [dismissed, setDismissed] = useState(() => localStorage.getItem(key) !== null);
  function dismiss() {
    setDismissed(true);
    localStorage.setItem(key, "dismissed");
  }

  if (dismissed) return null;
  return (
    <Banner tone="info" text={text}>
      <button type="button" class="quiet" onClick={dismiss}>
        Got it
      </button>
    </Banner>
  );
}
