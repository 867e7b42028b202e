import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Job } from "./api";
import { Icon } from "./Icon";
import { capitalized, describeProgress } from "./words";

export function Badge({ job }: { job: Job }) {
  return (
    <span class={`badge ${job.state}`}>
      <Icon name={job.state} />
      {capitalized(job.state)}
    </span>
  );
}

export function Meter({ job }: { job: Job }) {
  const { progress } = job;
  return (
    <div class="meter">
      <progress aria-label={`Progress of ${job.name}`} value={progress?.read ?? 0} max={progress?.total || 1} />
      <span class="muted">{progress ? describeProgress(progress) : "Starting"}</span>
    </div>
  );
}

/** Shows nothing without a message. */
export function Problem({ message }: { message: string | undefined }) {
  return message ? (
    <p class="notice bad" role="alert">
      <Icon name="failed" />
      <span>{capitalized(message)}</span>
    </p>
  ) : null;
}

/** A box that scrolls, also by keyboard. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must take the focus to scroll by keyboard
    <section class="scroller" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onClose={onClose}>
      <div class="heading">
        <h2 id="dialog-title">{title}</h2>
        <button type="button" class="quiet" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="close" />
        </button>
      </div>
      {children}
    </dialog>
  );
}
