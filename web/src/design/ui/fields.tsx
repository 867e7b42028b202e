import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";
import { useTask } from "./task";

interface TextProps {
  label: string;
  value: string;
  required?: boolean;
  onInput: (value: string) => void;
}

export function TextField({ label, value, required, onInput }: TextProps) {
  return (
    <label class="field">
      {label}
      <input value={value} required={required} spellcheck={false} onInput={(e) => onInput(e.currentTarget.value)} />
    </label>
  );
}

interface SelectProps<T> {
  label: string;
  value: T;
  options: (readonly [value: T, label: string])[];
  onChange: (value: T) => void;
}

export function SelectField<T extends string>({ label, value, options, onChange }: SelectProps<T>) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface FileProps {
  class: string;
  accept?: string;
  onPick: (file: File) => void;
  children: ComponentChildren;
}

export function FileButton({ class: className, accept, onPick, children }: FileProps) {
  const input = useRef<HTMLInputElement>(null);
  function picked() {
    const file = input.current?.files?.[0];
    if (file) onPick(file);
    if (input.current) input.current.value = ""; // so that the same file can be picked again
  }

  return (
    <>
      <button type="button" class={className} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" accept={accept} hidden onChange={picked} />
    </>
  );
}

export function Command({ text }: { text: string }) {
  const [copied, setCopied] = useState("");
  const task = useTask();
  const copy = () => task.run(async () => navigator.clipboard.writeText(text).then(() => setCopied(text)));

  return (
    <>
      <div class="command">
        <code class="grow">{text}</code>
        <button type="button" onClick={copy}>
          <Icon name={copied === text ? "check" : "copy"} />
          {copied === text ? "Copied" : "Copy"}
        </button>
      </div>
      {task.failure}
    </>
  );
}
