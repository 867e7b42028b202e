import { HttpError, messageOf, requestJson } from "../common/http";
import type { Routes } from "./api";

interface Options {
  query?: Record<string, string>;
  signal?: AbortSignal;
}

export function call<R extends keyof Routes>(
  route: R,
  body: Routes[R]["request"],
  { query, signal }: Options = {},
): Promise<Routes[R]["reply"]> {
  const [method, path] = route.split(" ") as [string, string];
  const json = body !== undefined && !(body instanceof Blob);
  return requestJson(query ? `${path}?${new URLSearchParams(query)}` : path, {
    method,
    signal,
    headers: json ? { "Content-Type": "application/json" } : {},
    body: json ? JSON.stringify(body) : (body as Blob | undefined),
  });
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof HttpError && error.status === status;
}

/** Words for the user. Fetch reports a server that has gone as a TypeError. */
export function explain(error: unknown): string {
  return error instanceof TypeError ? "xmlrows design does not answer. Is it still running?" : messageOf(error);
}
