import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon";
import { useTask } from "./task";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input:not([hidden]), select, .cm-content, .choice, .primary")?.focus();
    return () => element?.close(); // gives the focus back
  }, []);

  return (
    <dialog ref={dialog} aria-labelledby={heading} onCancel={onClose}>
      <header>
        <h2 id={heading}>{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}

interface FormProps extends Props {
  action: string;
  onSubmit: () => Promise<void>;
}

/** A dialog that closes once its action has succeeded, and else stays to show why not. */
export function FormDialog({ title, action, onSubmit, onClose, children }: FormProps) {
  const task = useTask();
  function submit(event: Event) {
    event.preventDefault();
    task.run(() => onSubmit().then(onClose));
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {children}
        {task.failure}
        <footer>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="primary">
            {action}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
