import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Locator, Page } from "playwright-core";
import { openPage, scratchFolder, startServer } from "./harness";

/** The designer's page, in the terms of its user. */
export class DesignPage {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** Starts `xmlrows design` with some arguments, in a new folder that has these files. */
  static async open(t: TestContext, files: Record<string, string>, ...args: string[]): Promise<DesignPage> {
    const folder = scratchFolder(t);
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    const address = await startServer(t, folder, ["design", "--no-open", ...args]);
    return new DesignPage(await openPage(t, address), folder);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label: string): Locator {
    const role = (role: "textbox" | "combobox") => this.page.getByRole(role, { name: label, exact: true });
    return role("textbox").or(role("combobox"));
  }

  line(path: string): Locator {
    return this.page.locator(`[data-path="${path}"]`);
  }

  heading(column: string): Locator {
    return this.page.getByRole("columnheader").filter({ has: this.page.getByTitle(column, { exact: true }) });
  }

  async choose(menu: string, item: string): Promise<void> {
    await this.button(menu).click();
    await this.page.getByRole("menu", { name: menu }).getByText(item).click();
  }

  async mapText(): Promise<string> {
    return (await this.page.locator(".map-text .cm-line").allTextContents()).join("\n");
  }

  /** The grid as far as it is rendered: the heading and each row, with "|" between cells. */
  rows(): Promise<string[]> {
    return this.page
      .getByRole("row")
      .evaluateAll((rows) =>
        rows.map((row) => [...row.querySelectorAll("b, [role=gridcell]")].map((cell) => cell.textContent).join("|")),
      );
  }

  expectRows(...rows: string[]): Promise<void> {
    return eventually(() => this.rows(), rows);
  }
}

export async function eventually<T>(get: () => Promise<T>, expected: T): Promise<void> {
  const deadline = Date.now() + 20_000;
  while (Date.now() < deadline && !isDeepStrictEqual(await get(), expected)) await setTimeout(50);
  assert.deepEqual(await get(), expected);
}
