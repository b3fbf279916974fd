import assert from "node:assert/strict";
import type { Browser, Page } from "playwright-core";
import { packagePath } from "../../platform/package-path.ts";
import { GRID_CSS, type Grid } from "./grid.ts";

/** The file that shows Chromium our Noto Sans, on Linux. */
export const FONT_CONFIG = packagePath(".cache/fonts.conf");

/** Chromium gets its best case: one call changes the texts and gives back every rectangle as one string. */
const SCRIPT = `
const all = [...document.querySelectorAll(".root, .root *")];
const cells = [...document.querySelectorAll(".cell")].map((cell) => cell.firstChild);
let clicks = 0;
cells[0].parentNode.onclick = () => { cells[0].data = "Clicks " + ++clicks; };
function change(texts) {
  texts.forEach((text, index) => { cells[index].data = text; });
  return JSON.stringify(all.map((element) => { const { x, y, width, height } = element.getBoundingClientRect(); return [x, y, width, height]; }));
}`;

export async function changeAndRead(page: Page, grid: Grid, call: string): Promise<void> {
  assert.equal(JSON.parse(await page.evaluate<string>(call)).length, grid.size);
}

/** From before the driver is imported, as a test that uses it must, to the first rectangles. */
export async function openGrid(executablePath: string, grid: Grid): Promise<{ browser: Browser; page: Page }> {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-background-networking"],
    env: { ...process.env, FONTCONFIG_FILE: FONT_CONFIG },
  });
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  const markup = grid.markup("div", (text) => `<p class="cell">${text}</p>`);
  await page.setContent(`<!doctype html><style>${GRID_CSS}</style>${markup}<script>${SCRIPT}</script>`);
  await changeAndRead(page, grid, "change([])");
  return { browser, page };
}
