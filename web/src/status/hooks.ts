import { useCallback, useEffect, useState } from "preact/hooks";
import { HttpError, messageOf, requestJson } from "../common/http";

/** What the address says is on the screen. An empty text is the default. */
export interface View {
  state: string;
  q: string;
  before: string;
  job: string;
}

function currentView(): View {
  const query = new URLSearchParams(location.search);
  const get = (key: keyof View) => query.get(key) ?? "";
  return { state: get("state"), q: get("q"), before: get("before"), job: get("job") };
}

export function addressOf(view: View): string {
  const query = new URLSearchParams(Object.entries(view).filter(([, value]) => value)).toString();
  return query ? `/?${query}` : "/";
}

export type Navigate = (change: Partial<View>, how?: "pushState" | "replaceState") => void;

export function useView(): [View, Navigate] {
  const [view, setView] = useState(currentView);
  useEffect(() => {
    const follow = () => setView(currentView());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  const navigate = useCallback<Navigate>((change, how = "pushState") => {
    history[how](null, "", addressOf({ ...currentView(), ...change }));
    setView(currentView());
  }, []);
  return [view, navigate];
}

export interface Loaded<T> {
  data?: T;
  error?: string;
  /** Of a refusal. */
  status?: number;
  reload: () => void;
}

const pauseAfterFailure = 3000;

/** Fetches a path, and again after the milliseconds that pauseOf gives, if any. Earlier data stays meanwhile. */
export function useJson<T>(path: string, pauseOf?: (data: T) => number | undefined): Loaded<T> {
  const [loaded, setLoaded] = useState<Omit<Loaded<T>, "reload">>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((n) => n + 1), []);
  useEffect(() => {
    const abort = new AbortController();
    let timer: number | undefined;
    const again = (pause: number | undefined) => {
      if (pause) timer = window.setTimeout(reload, document.hidden ? pause * 10 : pause);
    };
    requestJson<T>(path, { signal: abort.signal }).then(
      (data) => {
        if (abort.signal.aborted) return;
        setLoaded({ data });
        again(pauseOf?.(data));
      },
      (error: unknown) => {
        if (abort.signal.aborted) return;
        const status = error instanceof HttpError ? error.status : undefined;
        const message = status ? messageOf(error) : "the server cannot be reached; trying again";
        setLoaded(({ data }) => ({ data, error: message, status }));
        if (!status || status >= 500) again(pauseAfterFailure);
      },
    );
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [path, round, pauseOf, reload]);
  return { ...loaded, reload };
}

/** Runs what a button asks for, and keeps its failure to show. */
export function useAction(): [(action: () => Promise<unknown>) => Promise<void>, string] {
  const [error, setError] = useState("");
  const run = async (action: () => Promise<unknown>) => {
    setError("");
    await action().catch((failure: unknown) => setError(messageOf(failure)));
  };
  return [run, error];
}
