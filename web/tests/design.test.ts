import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { DesignPage, eventually } from "./design-page";
import { assertAccessible } from "./harness";

const shop = `<Shop>
  <Order id="1">
    <Customer>Ann</Customer>
    <Item><Name>Bolt</Name><Count>2</Count><Price>3</Price></Item>
    <Item><Name>Nut</Name><Count>5</Count></Item>
    <Payment><Amount>4</Amount></Payment>
    <Payment><Amount>2</Amount></Payment>
  </Order>
  <Order id="2">
    <Customer>Bo</Customer>
    <Item><Name>&lt;img src=x&gt;</Name><Count>1</Count><Price>free</Price></Item>
  </Order>
</Shop>
`;

const itemsMap = `# Kept as written.
[loops.items]
each = "/Shop/Order/Item"

[loops.items.columns]
Name  = "Name" # aligned
Count = "Count"
`;

const itemRows = ["Name|Count", "Bolt|2", "Nut|5", "<img src=x>|1"];
const withPrice = ["Name|Count|Price", "Bolt|2|3", "Nut|5|", "<img src=x>|1|free"];

async function openItems(t: TestContext): Promise<DesignPage> {
  const ui = await DesignPage.open(t, { "shop.xml": shop, "items.toml": itemsMap }, "-m", "items.toml", "shop.xml");
  await ui.expectRows(...itemRows);
  return ui;
}

/** Holds back the answer to the next request for a path. `asked` settles once the server has answered. */
async function holdAnswer(page: Page, path: string) {
  let release = () => {};
  let answered = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const asked = new Promise<void>((resolve) => {
    answered = resolve;
  });
  // The route stays: removing one can strand a request that is under way.
  let held = false;
  await page.route(`**${path}`, async (route) => {
    if (held) return route.continue();
    held = true;
    const response = await route.fetch();
    answered();
    await released;
    await route.fulfill({ response });
  });
  return { asked, release };
}

test("clicks alone give the items with their customer, and no jargon", async (t) => {
  const ui = await DesignPage.open(t, {});
  async function checkScreen() {
    const texts = await ui.page.locator("#app > :not(.workspace), .outline-pane, .rows-pane").allInnerTexts();
    assert.doesNotMatch(texts.join(" "), /stash|loop|xpath/i);
    await assertAccessible(ui.page);
  }

  await ui.page.getByText("Drop an XML file here").waitFor();
  await checkScreen();
  await ui.button("Build it yourself: orders").click();
  await ui.page.getByText("What should each row be?").waitFor();
  await checkScreen();
  await ui.line("/Orders/Order/Items/Item").click();
  await ui.line("/Orders/Order/Items/Item/@sku").click();
  await ui.line("/Orders/Order/CustomerName").click();
  const rows = ["HX-10|Harbor Tools, Inc.", "PW-12|Harbor Tools, Inc.", "NB-06|Café Zoë"];
  await ui.expectRows("sku|CustomerName", ...rows);
  await checkScreen();

  await ui.page.getByRole("gridcell", { name: "Café Zoë" }).click();
  assert.match(await ui.page.locator(".xml mark").innerText(), /Café Zoë/);
  await checkScreen();
});

test("a picked file works by keyboard in a narrow window, and a second list gets its own table", async (t) => {
  const ui = await DesignPage.open(t, {});
  const { page } = ui;
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.setViewportSize({ width: 400, height: 760 });
  await page.locator("[type=file]").setInputFiles({ name: "<b>.xml", mimeType: "text/xml", buffer: Buffer.from(shop) });
  await ui.button(/<b>\.xml/).waitFor();
  await page.getByRole("tree").focus();
  await press(
    "Home",
    "ArrowDown",
    "ArrowDown",
    "ArrowDown",
    "ArrowDown",
    "Enter",
    "ArrowDown",
    "Space",
    "End",
    "Space",
  );
  await assertAccessible(page);

  await page.getByRole("tab", { name: "Outline" }).focus();
  await press("ArrowRight");
  const tables = page.getByRole("tablist", { name: "Tables" }).getByRole("tab");
  await eventually(
    () =>
      tables
        .filter({ hasText: /item|payment/i })
        .locator(".tally")
        .allInnerTexts(),
    ["3", "2"],
  );
  await page.getByRole("grid").focus();
  await press("End", "Enter");
  assert.equal(await ui.field("Name").inputValue(), "Amount");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
  await assertAccessible(page);
});

test("columns are renamed, typed, moved, computed and filtered without typing TOML", async (t) => {
  const ui = await openItems(t);
  const { page } = ui;
  await ui.line("/Shop/Order/Item/Price").click();
  await ui.heading("Price").click();
  await ui.field("Name").fill("Cost");
  const rename = await holdAnswer(page, "/api/edit");
  await page.keyboard.press("Tab");
  await ui.field("If empty, use").fill("0");
  rename.release();
  await ui.heading("Cost").waitFor();
  await page.keyboard.press("Enter");
  await ui.field("Type").selectOption("integer");
  await ui.expectRows("Name|Count|Cost", "Bolt|2|3", "Nut|5|0");
  await assertAccessible(page);

  await page.getByRole("tab", { name: "Bad records" }).click();
  assert.match(await page.locator(".rejects summary").innerText(), /Line 11.*free/);
  await assertAccessible(page);
  await ui.button("Open Cost").click();
  await ui.button("Move left").click();
  await ui.expectRows("Name|Cost|Count", "Bolt|3|2", "Nut|0|5");
  await ui.heading("Count").dragTo(ui.heading("Name"));
  await ui.expectRows("Count|Name|Cost", "2|Bolt|3", "5|Nut|0");
  await ui.button("Remove column").click();
  await ui.expectRows("Count|Name", "2|Bolt", "5|Nut", "1|<img src=x>");

  await ui.button("Computed column").click();
  await ui.field("Name").fill("Twice");
  await ui.field("Formula").pressSequentially("2 * Cou");
  await page.getByRole("option", { name: /^Count/ }).click();
  await assertAccessible(page);
  await ui.button("Add column").click();
  await ui.button("Filter").click();
  await ui.field("Test").selectOption("is more than");
  await ui.field("Value").fill("1");
  await page.keyboard.press("Enter");
  await ui.expectRows("Count|Name|Twice", "2|Bolt|4", "5|Nut|10");
  assert.match(await ui.mapText(), /^# Kept as written\..*"Name" # aligned/s);
});

test("one undo covers clicks and typing, and a fault offers its fix", async (t) => {
  const ui = await openItems(t);
  const { page } = ui;
  await ui.line("/Shop/Order/Item/Price").click();
  await ui.expectRows(...withPrice);
  await page.locator(".cm-line", { hasText: "each" }).click();
  await page.keyboard.press("End");
  await page.keyboard.insertText("\nwhere = Count > 2");
  await page.getByText("The map has a fault").waitFor();
  await ui.expectRows(...withPrice);
  await assertAccessible(page);
  await ui.button("Fix").click();
  await ui.expectRows("Name|Count|Price", "Nut|5|");

  await page.getByRole("grid").focus();
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await ui.expectRows(...itemRows);
  assert.equal(await ui.mapText(), itemsMap);
  await ui.button("Redo").click();
  await ui.expectRows(...withPrice);
});

test("a late answer overwrites neither newer typing nor newer rows", async (t) => {
  const ui = await openItems(t);
  const { page } = ui;
  const edit = await holdAnswer(page, "/api/edit");
  await ui.line("/Shop/Order/Item/Price").click();
  await edit.asked;
  await ui.field("Map text").press("Control+Home");
  await page.keyboard.insertText("# Typed meanwhile.\n");
  edit.release();
  await ui.expectRows(...withPrice);
  assert.match(await ui.mapText(), /^# Typed meanwhile/);

  const preview = await holdAnswer(page, "/api/preview");
  await ui.button("Undo").click();
  await preview.asked;
  await ui.line("/Shop/Order/Customer").click();
  const rows = ["Name|Count|Customer", "Bolt|2|Ann", "Nut|5|Ann", "<img src=x>|1|Bo"];
  await ui.expectRows(...rows);
  preview.release();
  await page.evaluate(async () => (await fetch("/api/session")).text());
  await ui.expectRows(...rows);
});

test("unsaved work survives a reload, and saving spares a change made on disk", async (t) => {
  const ui = await openItems(t);
  const map = join(ui.folder, "items.toml");
  await ui.line("/Shop/Order/Item/Price").click();
  await ui.expectRows(...withPrice);
  const theirs = `# Changed on disk.\n${itemsMap}`;
  writeFileSync(map, theirs);
  await ui.page.reload();
  await ui.expectRows(...withPrice);

  await ui.page.keyboard.press("Control+s");
  await ui.page.getByRole("dialog", { name: "items.toml has changed on disk" }).waitFor();
  assert.equal(readFileSync(map, "utf8"), theirs);
  await assertAccessible(ui.page);
  await ui.button("Overwrite it").click();
  await ui.page.getByText("Saved", { exact: true }).waitFor();
  assert.equal(readFileSync(map, "utf8"), await ui.mapText());

  await ui.choose("Map options", "Save as a test");
  assert.match(await ui.page.locator("dialog code").innerText(), /xmlrows test/);
});

test("the panes are resized by key and by drag", async (t) => {
  const { page } = await openItems(t);
  const width = async (pane: string) => Math.round((await page.locator(pane).boundingBox())?.width ?? 0);
  await page.getByRole("separator", { name: "Width of the outline" }).press("ArrowRight");
  await eventually(() => width(".outline-pane"), 403);
  await page.getByRole("separator", { name: "Width of the map" }).hover();
  await page.mouse.down();
  await page.mouse.move(940, 300);
  await page.mouse.up();
  await page.reload();
  await eventually(() => width(".map-pane"), 500);
});

test("the whole file is converted and downloaded", async (t) => {
  const ui = await openItems(t);
  await ui.button("Convert").click();
  await ui.button("Start").click();
  const [download] = await Promise.all([ui.page.waitForEvent("download"), ui.page.getByRole("link").click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), "Name,Count\nBolt,2\nNut,5\n<img src=x>,1\n");
  assert.match(await ui.page.locator("dialog code").innerText(), /^xmlrows .*items\.toml.*shop\.xml/);
  await assertAccessible(ui.page);
});

test("a list of names and values is pivoted", async (t) => {
  const fields = (size: string, colour: string) => `<f name="size">${size}</f><f name="colour">${colour}</f>`;
  const xml = `<all><part>${fields("S", "red")}</part><part>${fields("L", "blue")}</part></all>`;
  const ui = await DesignPage.open(t, { "parts.xml": xml }, "parts.xml");
  await ui.line("/all/part").click();
  await ui.line("/all/part/f").getByText("Pivot").click();
  await eventually(async () => (await ui.rows()).slice(1), ["S|red", "L|blue"]);
});

test("of 16,000 paths and 500 columns only those in view are rendered", async (t) => {
  const values = (count: number) => Array.from({ length: count }, (_, n) => `<v${n}>${n}</v${n}>`).join("");
  const groups = Array.from({ length: 42 }, (_, n) => `<g${n}>${values(368)}</g${n}>`);
  const xml = `<all>${`<row>${values(500)}</row>`.repeat(50)}${groups.join("")}</all>`;
  const ui = await DesignPage.open(t, { "wide.xml": xml }, "wide.xml");
  const { page } = ui;
  await ui.line("/all/row").click();
  await ui.button("Add all values of row").click();
  await page.getByRole("grid").press("Control+End");
  await ui.heading("v499").waitFor();
  await page.getByText("16,000 paths").waitFor();
  await page.getByRole("tree").press("End");
  await ui.line("/all/g41/v367").waitFor();
  assert.ok((await page.getByRole("treeitem").count()) < 60);
  assert.ok((await page.getByRole("gridcell").count()) < 600);

  await page.getByRole("searchbox").fill("g30/v123");
  await eventually(() => page.locator(".line .name").allInnerTexts(), ["all", "g30", "v123"]);
});

test("a map starts from a dropped schema, from all of the file, or from nothing", async (t) => {
  const ui = await DesignPage.open(t, { "list.xml": "<list><e><a>1</a></e><e><a>2</a></e></list>" }, "list.xml");
  const schema = `<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="list"><complexType><sequence>
    <element name="e" maxOccurs="unbounded"><complexType><sequence>
      <element name="a" type="int"/><element name="b" type="string" minOccurs="0"/>
    </sequence></complexType></element>
  </sequence></complexType></element></schema>`;
  const dataTransfer = await ui.page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "list.xsd"));
    return dropped;
  }, schema);
  await ui.field("Map text").dispatchEvent("drop", { dataTransfer });
  await ui.expectRows("a|b", "1|", "2|");

  await ui.choose("Map options", "Start a new map");
  await assertAccessible(ui.page);
  await ui.button(/^Everything in the file/).click();
  await ui.expectRows("a", "1", "2");
  await ui.choose("Map options", "Start a new map");
  await ui.button(/^Nothing/).click();
  await ui.page.getByText("What should each row be?").waitFor();
});

test("a file that the map does not fit, or that is not XML, leaves a way on", async (t) => {
  const ui = await openItems(t);
  const pick = (text: string) =>
    ui.page
      .locator(".top [type=file]")
      .setInputFiles({ name: "other.xml", mimeType: "text/xml", buffer: Buffer.from(text) });
  await pick("<other><a>1</a></other>");
  await ui.button("Start a new map").click();
  await ui.page.getByText("What should each row be?").waitFor();
  await pick("%PNG");
  await ui.button("Choose another file").waitFor();
  assert.match(await ui.page.locator(".rows-pane .empty").innerText(), /not XML/);
});

test("a new map is named on its first save, and is there after a reload", async (t) => {
  const ui = await DesignPage.open(t, { "shop.xml": shop }, "shop.xml");
  await ui.line("/Shop/Order/Customer").click();
  await ui.expectRows("Customer", "Ann", "Bo");
  await ui.button("Save").click();
  await ui.field("File name").fill("customers");
  await ui.page.keyboard.press("Enter");
  await ui.page.getByText("Saved customers.toml").waitFor();
  await ui.page.reload();
  await ui.expectRows("Customer", "Ann", "Bo");
  assert.equal(await ui.mapText(), readFileSync(join(ui.folder, "customers.toml"), "utf8"));
});
