import type { MapFile } from "./api";

/** The work in the page, and the file that it was last loaded from or saved to. */
export interface Draft {
  text: string;
  file: MapFile;
}

// The number is the version of the stored format.
const prefix = "xmlrows.design.draft.1:";

/** A tab's own draft comes first, so that two tabs on one map do not swap work on a reload. */
export function loadDraft(key: string): (Draft & { ofThisTab: boolean }) | undefined {
  const own = sessionStorage.getItem(prefix + key);
  const stored = own ?? localStorage.getItem(prefix + key);
  return stored ? { ...JSON.parse(stored), ofThisTab: own !== null } : undefined;
}

/** Reports whether the browser had room for it. */
export function storeDraft(key: string, draft: Draft): boolean {
  try {
    const stored = JSON.stringify(draft);
    sessionStorage.setItem(prefix + key, stored);
    localStorage.setItem(prefix + key, stored);
    return true;
  } catch {
    return false;
  }
}
