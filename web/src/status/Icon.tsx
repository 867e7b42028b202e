const paths = {
  upload: "M12 15V4m-4.5 4.5L12 4l4.5 4.5M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  close: "M6 6l12 12M18 6 6 18",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0Zm-1.8 4.7L20 20",
  key: "M12 15a4 4 0 1 1-8 0 4 4 0 0 1 8 0Zm-1-3 8-8m-3 3 3 3",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  retry: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
  warning: "M12 4 2.5 20h19L12 4Zm0 6v4.5m0 2.7v.1",
  queued: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0Zm-9-5v5l3 2",
  running: "M21 12a9 9 0 1 1-9-9",
  done: "m5 12.5 4.5 4.5L19 7.5",
  failed: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0Zm-9-4.5V13m0 3.4v.1",
  cancelled: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0ZM6 18 18 6",
};

export function Icon({ name }: { name: keyof typeof paths }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
