/** A refusal by the server, with its message for the user. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Fetches from our own server, and throws an HttpError unless it succeeds. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init);
  if (!response.ok) {
    const body: { error?: string } = await response.json().catch(() => ({}));
    throw new HttpError(response.status, body.error ?? response.statusText);
  }
  return response;
}

export async function requestJson<T>(path: string, init?: RequestInit): Promise<T> {
  return (await request(path, init)).json();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
