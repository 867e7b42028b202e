import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import axe from "axe-core";
import { chromium, type Page } from "playwright-core";

export const token = "a-static-token-for-tests";

/** Returns an empty folder that is removed after the test. */
export function scratchFolder(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "xmlrows-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Starts the binary that XMLROWS names on a free loopback port, and returns its address. */
export async function startServer(t: TestContext, folder: string, args: string[]): Promise<string> {
  const server = spawn(process.env.XMLROWS ?? "xmlrows", [...args, "--listen", "127.0.0.1:0"], {
    cwd: folder,
    env: { ...process.env, XMLROWS_TOKEN: token },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(server, "exit");
  t.after(async () => {
    server.kill();
    await ended;
  });
  const printed: string[] = [];
  for await (const line of createInterface(server.stderr)) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (address) {
      server.stderr.resume();
      return address;
    }
    printed.push(line);
  }
  throw new Error(`the server did not start:\n${printed.join("\n")}`);
}

/** Signs in by link. The test fails on a script error, a broken CSP or a request to another address. */
export async function openPage(t: TestContext, address: string): Promise<Page> {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== address) faults.push(request.url());
  });
  t.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${address}/?token=${token}`);
  return page;
}

/** Fails on a serious or critical axe finding, in light or in dark. */
export async function assertAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const found = serious.map(({ id, nodes }) => `${colorScheme}: ${id}: ${nodes[0]?.html}`);
    assert.deepEqual(found, []);
  }
}
