// Strokes on a grid of 16 by 16.
const shapes = {
  alert: "M8 2 14.5 13.5h-13zM8 6.5v3M8 11.5v.1",
  check: "m3.5 8.5 3 3 6-7",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3l2 1.5",
  close: "m4 4 8 8M12 4l-8 8",
  code: "m5.5 4.5-3.5 3.5 3.5 3.5M10.5 4.5 14 8l-3.5 3.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
  dash: "M4 8h8",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
  download: "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  file: "M3.5 1.5H9L12.5 5v9.5h-9zM9 1.5V5h3.5",
  filter: "M2 3h12L9.5 8.5v5l-3-1.5V8.5z",
  info: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 7.5V11M8 5v.1",
  left: "M13 8H3M7 4 3 8l4 4",
  more: "M3 7.5v1M8 7.5v1M13 7.5v1",
  play: "M4.5 3v10L13 8z",
  plus: "M8 3v10M3 8h10",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  right: "M3 8h10M9 4l4 4-4 4",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5 14 14",
  spark: "M8 2l1.5 4.5L14 8 9.5 9.5 8 14 6.5 9.5 2 8l4.5-1.5z",
  table: "M2 3h12v10H2zM2 6.5h12M6.5 6.5V13",
  trash: "M2.5 4h11M6 4V2.5h4V4M4 4l.5 9.5h7L12 4",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  upload: "M8 10.5v-8M4.5 6 8 2.5 11.5 6M3 13.5h10",
};

export type IconName = keyof typeof shapes;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={shapes[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, disabled, onClick }: Props) {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
