import { useState } from "preact/hooks";
import { explain } from "../client";
import { Banner } from "./Banner";

/** Runs one request at a time for a form, and gives a banner for its failure. */
export function useTask() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");

  function run(task: () => Promise<unknown>): void {
    if (busy) return;
    setBusy(true);
    setError("");
    task()
      .catch((cause) => setError(explain(cause)))
      .finally(() => setBusy(false));
  }

  return { run, busy, failure: error && <Banner tone="error" text={error} /> };
}
