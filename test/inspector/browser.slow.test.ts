import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { findChromium } from "../../scripts/find-chromium.ts";
import { inspectedEngine, inspectedHost, PILL, sendAll, smallApp } from "./support.ts";

const executablePath = findChromium();
if (!executablePath) console.warn("The inspector's page is not tested: no Chromium is on PATH or in CHROMIUM_PATH.");

const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

describe.skipIf(!executablePath)("the page, in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  /** The test fails if the page throws, breaks its content security policy or asks for anything from elsewhere. */
  async function open({ address }, viewport = { width: 1366, height: 768 }) {
    const page = await browser.newPage({ viewport });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security/i.test(message.text()) && faults.push(message.text()));
    page.on(
      "request",
      (sent) => (sent.url().startsWith(address) && !sent.headers().referer) || faults.push(sent.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(address);
    const textOf = (name) => soon(() => page.getByRole("region", { name, exact: true }).innerText());
    return {
      page,
      textOf,
      press: (name) => page.getByRole("button", { name, exact: true }).click(),
      /** At a point of a canvas that wide. */
      async clickPicture(x, y, width) {
        const scale = (await page.locator("canvas").boundingBox()).width / width;
        await page.locator("canvas").click({ position: { x: x * scale, y: y * scale } });
      },
      async send(text) {
        await page.getByLabel("Requests to send").fill(text);
        await page.keyboard.press("Enter");
      },
      colourAt: (x, y) =>
        soon(() =>
          page.locator("canvas").evaluate(
            (canvas, at) =>
              canvas
                .getContext("2d")
                .getImageData(...at, 1, 1)
                .data.join(),
            [x, y],
          ),
        ),
    };
  }

  it("clicks a button in the picture, picks an element, sends a batch and steps a frame", async () => {
    const { engine, api } = await inspectedEngine({ clock: "real", lint: true });
    const { page, textOf, press, clickPicture, send } = await open(api);

    await clickPicture(512, 336, 1024);
    await soon(() => engine.journal.ofType("click")).toMatchObject([{ element: "OkButton" }]);
    await textOf("Journal").toMatch(/click\s+OkButton/);
    await clickPicture(200, 120, 1024);
    await page.keyboard.type("Ada", { delay: 30 });
    await soon(() => engine.journal.ofType("text").at(-1)?.text).toBe("Ada");

    await press("Pick");
    await clickPicture(512, 336, 1024);
    await soon(() => page.getByRole("treeitem", { selected: true }).innerText()).toMatch(/OkButton\s+TUIButton/);
    await textOf("Selected element").toMatch(/button\.main\s+theme\.lss:\d+/);
    expect(engine.journal.ofType("click")).toHaveLength(1);

    await send("input.mode MODE=virtual\nkey.down KEY=Up\nui.element NAME=Clicks\nui.element NAME=Clocks");
    await textOf("Console").toContain("caption: Ready pressed: 1");
    await textOf("Picture").toMatch(/virtual input.*Up/s);
    await page.getByRole("tab", { name: "Lint" }).click();
    await textOf("Lint").toContain("Clocks");

    await press("Pause");
    await soon(() => engine.runner.isPaused).toBe(true);
    const frame = engine.engine.frameNum;
    await press("Step");
    await soon(() => page.getByTestId("frame").innerText()).toBe(String(frame + 1));
    await press("Resume");
    await soon(() => engine.engine.frameNum).toBeGreaterThan(frame + 1);
  });

  it("shows an edit at once, a mistake as an error, and markup as text", async () => {
    const markup = '<img src=x onerror="document.title=1">';
    const app = smallApp({ "Menu.xml": '<div background="#ff0000"><label>{words}</label></div>' }, { words: markup });
    const { page, textOf, send, colourAt } = await open((await inspectedEngine({ app })).api);
    await colourAt(190, 90).toBe("255,0,0,255");
    await send(`signal EVENT=${markup}\nui.tree`);
    for (const pane of ["Elements", "Console", "Journal"]) await textOf(pane).toContain("<img");
    expect(await page.locator("main img").count()).toBe(0);

    writeFileSync(join(app, "Menu.xml"), '<div background="#00ff00"/>');
    await colourAt(190, 90).toBe("0,255,0,255");
    writeFileSync(join(app, "Menu.xml"), "<dvi/>");
    await soon(() => page.getByRole("alert").innerText()).toContain("Menu.xml:1:1: <dvi>");
    await colourAt(190, 90).toBe("0,255,0,255");
  });

  it("walks 10,000 elements from the keyboard, with only the rows in view on the page", async () => {
    const rows = '<div><each in="{range(10000)}"><label id="Row{index}">Row {index}</label></each></div>';
    const { page, textOf } = await open((await inspectedEngine({ app: smallApp({ "Menu.xml": rows }) })).api);
    await textOf("Elements").toContain("10,001");
    await page.getByRole("tree").focus();
    for (const key of ["End", "ArrowUp"]) await page.keyboard.press(key);
    await textOf("Selected element").toContain("Row9998");
    expect(await page.getByRole("treeitem").count()).toBeLessThan(60);
    for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await soon(() => page.getByRole("treeitem").count()).toBe(1);
    await page.getByLabel("Find an element").fill("row 4321");
    await soon(() => page.getByRole("treeitem").allInnerTexts()).toEqual([expect.stringContaining("Row4321")]);
  });

  it("runs no frame of the fast clock for a mouse that only passes over", async () => {
    const { engine, api } = await inspectedEngine({ clock: "fast" });
    const { page, textOf } = await open(api);
    const frame = engine.engine.frameNum;
    await page.locator("canvas").hover();
    await page.getByRole("treeitem", { name: "TMainScene" }).click();
    await textOf("Selected element").toContain("TMainScene.xml");
    expect(engine.engine.frameNum).toBe(frame);
  });

  it("shows a host's frames, in a narrow window that does not scroll sideways", async () => {
    const { host, api } = await inspectedHost();
    const { page, textOf, clickPicture, send, colourAt } = await open(api, { width: 360, height: 700 });
    await textOf("Picture").toContain("No frame yet");
    await sendAll(host, PILL);
    await colourAt(10, 20).toBe("32,48,64,255");
    await clickPicture(50, 20, 400);
    await textOf("Selected element").toMatch(/\.pill\s+Pill\.lss:2/);
    expect(host.journal.ofType("request")).toHaveLength(PILL.length);
    await send("box Go");
    await textOf("Console").toContain("style padding 4 8 4 8");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
