import { counted, formatBytes } from "../common/format";
import type { Job, Progress } from "./api";

const formatNames: Record<string, string> = {
  csv: "CSV",
  xlsx: "Excel workbook",
  parquet: "Parquet",
  jsonl: "JSON Lines",
  tsv: "TSV",
  database: "Database",
};

export function formatName(format: string): string {
  return formatNames[format] ?? format;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatDuration(seconds: number): string {
  if (seconds < 60) return `${seconds < 10 ? Math.max(seconds, 0.1).toFixed(1) : Math.round(seconds)} s`;
  if (seconds < 3600) return `${Math.round(seconds / 60)} min`;
  if (seconds < 2 * 86400) return counted(Math.round(seconds / 3600), "hour");
  return counted(Math.round(seconds / 86400), "day");
}

const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function formatMoment(time: string): string {
  return moments.format(new Date(time));
}

export function formatAge(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  return seconds < 60 ? "just now" : `${formatDuration(seconds)} ago`;
}

export function describeMap(job: Job): string {
  const named = job.maps?.join(", ") ?? job.map;
  if (named) return named;
  if (job.sent_map && !job.infer) return "own map";
  return job.state === "done" || job.infer ? "inferred map" : "automatic";
}

/** Spells out the place in "NAME:3:14: reason", and leaves out the name, which stands beside it. */
export function describeFailure({ name, error = "" }: Job): string {
  if (error.startsWith(`${name}/`)) return error.slice(name.length + 1);
  if (!error.startsWith(`${name}:`)) return error.startsWith(name) ? error : capitalized(error);
  const rest = error.slice(name.length + 1).trim();
  return capitalized(rest.replace(/^(\d+):(\d+):/, "line $1, character $2:"));
}

export function describeProgress({ phase, read, total, seconds_left }: Progress): string {
  const bytes = `${formatBytes(read)} of ${formatBytes(total)}`;
  const left = seconds_left === undefined ? "" : ` · ${formatDuration(seconds_left)} left`;
  return `${phase === "detecting" ? "Finding tables · " : ""}${bytes}${left}`;
}
