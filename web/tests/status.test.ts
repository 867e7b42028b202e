import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, openPage, scratchFolder, startServer } from "./harness";

const map = `detect = "/Orders"
[loops.items]
each = "/Orders/Item"
columns.Sku = "@sku"
columns.Qty = { value = "Qty", type = "integer" }
`;
const markup = "<img src=x onerror=alert(1)>";
const items = `<Orders>
<Item sku="&lt;img src=x onerror=alert(1)>"><Qty>3</Qty></Item>
<Item sku="B-2"><Qty>many</Qty></Item>
<Item sku="=1+1"><Qty>5</Qty></Item>
`;
const orders = `${items}</Orders>`;

async function openService(t: TestContext, ...args: string[]): Promise<Page> {
  const folder = scratchFolder(t);
  mkdirSync(join(folder, "maps"));
  writeFileSync(join(folder, "maps", "orders.toml"), map);
  const serve = ["serve", "--data", "data", "--maps", "maps", ...args];
  return openPage(t, await startServer(t, folder, serve));
}

async function choose(page: Page, files: Record<string, string>): Promise<void> {
  const chosen = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  await page.getByLabel("Drop files here").setInputFiles(chosen);
}

/** Presses Tab until the focus is on a control whose text or label has the name, and then Enter. */
async function pressByKeyboard(page: Page, name: string): Promise<void> {
  const focused = () =>
    page.evaluate(() => {
      const control = document.activeElement;
      return control?.matches("a, button, summary") ? (control.ariaLabel ?? control.textContent ?? "") : "";
    });
  for (let presses = 0; !(await focused()).includes(name); presses++) {
    assert.ok(presses < 80, `Tab does not reach ${name}`);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
}

async function assertFitsNarrowWindow(page: Page): Promise<void> {
  await page.setViewportSize({ width: 360, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertAccessible(page);
}

test("an upload gives rows, rejects and a download, by keyboard", async (t) => {
  const page = await openService(t);
  await page.getByText("No uploads yet").waitFor();
  await choose(page, { [`${markup}.xml`]: orders });
  await assertAccessible(page);
  await pressByKeyboard(page, "Convert 1 file");

  const panel = page.getByRole("complementary", { name: `${markup}.xml` });
  await panel.getByRole("cell", { name: markup }).waitFor();
  await panel.getByText("Line 3 · column Qty").waitFor();
  await panel.getByText("<Qty>many</Qty>").waitFor();
  assert.equal(await page.locator("main img").count(), 0);
  await assertAccessible(page);

  const download = page.waitForEvent("download");
  await pressByKeyboard(page, "items.csv");
  assert.equal(readFileSync(await (await download).path(), "utf8"), `Sku,Qty\n${markup},3\n'=1+1,5\n`);

  await assertFitsNarrowWindow(page);
  await pressByKeyboard(page, "Delete job");
  await page.getByRole("dialog").waitFor();
  await assertAccessible(page);
  await pressByKeyboard(page, "Delete");
  await page.getByText("No uploads yet").waitFor();
});

test("filters live in the address, and a failed job can be retried", async (t) => {
  const page = await openService(t, "--max-upload", "1kB");
  await choose(page, { "whole.xml": orders, "cut.xml": items, "large.xml": orders.repeat(10) });
  await page.getByText("larger than 1.0 kB").waitFor();
  await page.getByRole("button", { name: "Convert 2 files" }).click();
  await page.getByRole("button", { name: /^Failed\s*1/ }).click();
  await page.getByLabel("Search jobs").fill("CUT");
  await page.waitForURL(({ search }) => search === "?state=failed&q=CUT");
  await page.reload();
  await page.getByRole("link", { name: "cut.xml" }).click();
  assert.equal(await page.getByRole("link", { name: "whole.xml" }).count(), 0);

  const panel = page.getByRole("complementary");
  await panel.getByText("More options").click();
  await assertAccessible(page);
  await panel.getByLabel("Map").first().selectOption("orders");
  await panel.getByLabel("Salvage").check();
  await panel.getByRole("button", { name: "Retry" }).click();
  await panel.getByText("1 file ended too soon").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Show all jobs" }).click();
  await page.getByRole("link", { name: "whole.xml" }).waitFor();
  await assertFitsNarrowWindow(page);
});

test("a dropped file that waits can be cancelled", async (t) => {
  const page = await openService(t, "--database", "missing/rows.sqlite");
  await page.getByLabel("Drop files here").waitFor();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.xml"));
    return transfer;
  }, orders);
  await assertAccessible(page);
  await page.dispatchEvent("header", "drop", { dataTransfer });
  await page.getByRole("button", { name: "Convert 1 file" }).click();
  const panel = page.getByRole("complementary");
  await panel.getByText("The database is not available").waitFor();
  await pressByKeyboard(page, "Cancel job");
  await panel.getByText("Cancelled").waitFor();
});

test("the holder of a new token sees neither the operator's jobs nor their controls", async (t) => {
  const page = await openService(t);
  await choose(page, { "operators.xml": orders });
  await page.getByRole("button", { name: "Convert 1 file" }).click();
  await page.getByRole("link", { name: "operators.xml" }).waitFor();
  await page.getByRole("button", { name: "Tokens" }).click();
  await page.getByLabel("Name of a person or system").fill("payroll");
  await page.keyboard.press("Enter");
  const link = await page.getByLabel("Send this link to payroll").inputValue();
  await assertAccessible(page);

  await page.goto(link);
  await page.getByText("No uploads yet").waitFor();
  await page.getByText("payroll").waitFor();
  assert.equal(await page.getByRole("button", { name: "Tokens" }).count(), 0);
  assert.equal(await page.getByLabel("Your own map").count(), 0);
});

test("a refusal that comes before a large file has been sent shows its reason", async (t) => {
  const page = await openService(t, "--min-free", "1000PB");
  await choose(page, { "large.xml": " ".repeat(12_000_000) });
  await page.getByRole("button", { name: "Convert 1 file" }).click();
  assert.match(await page.getByRole("alert").innerText(), /short of disk space/);
});
