// The service's API, as openapi.json describes it.
import { request, requestJson } from "../common/http";

export const states = ["queued", "running", "done", "failed", "cancelled"] as const;
export type State = (typeof states)[number];

export interface Service {
  user?: string;
  operator: boolean;
  maps: { name: string; description: string; built_in: boolean }[];
  formats: string[];
  limits: { upload: number; unpacked: number; queue: number };
  keep_seconds: number;
}

export interface Settings {
  map?: string;
  format: string;
  set?: string[];
  infer?: boolean;
  encoding?: string;
  member?: string;
  delimiter?: string;
  header_line?: number;
  salvage?: boolean;
}

export interface Progress {
  phase: "detecting" | "converting";
  read: number;
  total: number;
  seconds_left?: number;
}

export interface Table {
  name: string;
  file?: string;
  size?: number;
  rows: number;
  columns: string[];
  first_rows: string[][];
}

export interface Job extends Settings {
  id: string;
  name: string;
  owner?: string;
  state: State;
  size: number;
  sent_map?: boolean;
  created: string;
  started?: string;
  finished?: string;
  expires?: string;
  maps?: string[];
  rows: number;
  rejects: number;
  warning_count: number;
  error?: string;
  progress?: Progress;
  tables?: Table[];
  warnings?: string[];
}

export interface JobPage {
  jobs: Job[];
  next?: number;
  counts: Record<State, number>;
}

export interface Reject {
  file: string;
  line: number;
  column: number;
  kind: "record" | "file" | "end";
  path: string;
  field?: string;
  reason: string;
  xml: string;
}

export interface RejectPage {
  rejects: Reject[];
  next?: number;
}

export interface Token {
  name: string;
  created: string;
  token?: string;
}

export function isActive(job: Job): boolean {
  return job.state === "queued" || job.state === "running";
}

export function jobPath(id: string): string {
  return `/api/jobs/${encodeURIComponent(id)}`;
}

export function tablePath(id: string, file: string): string {
  return `${jobPath(id)}/tables/${file.split("/").map(encodeURIComponent).join("/")}`;
}

/** Names every option, since a retry keeps those that are left out. */
function queryOf(settings: Settings): URLSearchParams {
  const query = new URLSearchParams();
  for (const key of ["map", "format", "infer", "encoding", "member", "delimiter", "header_line", "salvage"] as const) {
    query.set(key, String(settings[key] || ""));
  }
  for (const pair of settings.set?.length ? settings.set : [""]) query.append("set", pair.trim());
  return query;
}

export function cancelJob(id: string): Promise<Job> {
  return requestJson(`${jobPath(id)}/cancel`, { method: "POST" });
}

export function retryJob(id: string, settings: Settings): Promise<Job> {
  return requestJson(`${jobPath(id)}/retry?${queryOf(settings)}`, { method: "POST" });
}

export function deleteJob(id: string): Promise<Response> {
  return request(jobPath(id), { method: "DELETE" });
}

export interface Upload {
  file: File;
  settings: Settings;
  /** The operator's own map. */
  map?: File;
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
}

/** Uses XMLHttpRequest, since fetch does not say how much it has sent. */
export function upload({ file, settings, map, signal, onProgress }: Upload): Promise<Job> {
  const query = queryOf(map ? { ...settings, map: "", infer: false } : settings);
  query.set("name", file.name);
  const form = new FormData();
  if (map) form.append("map", map);
  form.append("file", file);
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open("POST", `/api/jobs?${query}`);
    sending.responseType = "json";
    sending.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    sending.onload = () => {
      const body: (Job & { error?: string }) | null = sending.response;
      if (sending.status === 202 && body) resolve(body);
      else reject(new Error(body?.error ?? `the server answered with status ${sending.status}`));
    };
    sending.onerror = () => reject(new Error("the connection broke, or the file could not be read"));
    sending.onabort = () => reject(new Error("stopped"));
    signal.onabort = () => sending.abort();
    sending.send(form);
  });
}
