import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { packagePath } from "../../platform/package-path.ts";
import { changeAndRead, FONT_CONFIG, openGrid } from "./chromium-page.ts";
import { type Grid, textFor } from "./grid.ts";
import { type Figures, ROUNDS } from "./measures.ts";
import { assertFullScreenPng } from "./subjects.ts";
import { median, timeRounds } from "./timing.ts";

export async function measureChromium(executablePath: string, grid: Grid): Promise<Figures> {
  mkdirSync(dirname(FONT_CONFIG), { recursive: true });
  const folders = `<dir>${packagePath("dist/assets")}</dir><cachedir>${dirname(FONT_CONFIG)}</cachedir>`;
  writeFileSync(FONT_CONFIG, `<fontconfig>${folders}</fontconfig>`);
  const starts = coldStarts(executablePath, grid);
  const { browser, page } = await openGrid(executablePath, grid);
  const change = (count: number): Promise<number> =>
    timeRounds(ROUNDS.quick, (round) => {
      const call = `change(${JSON.stringify(grid.changed(round, count).flat(2).slice(0, count))})`;
      return () => changeAndRead(page, grid, call);
    });
  const oneText = await change(1);
  const everyText = await change(grid.cellCount);
  await changeAndRead(page, grid, `change(${JSON.stringify(grid.groups.flat(2))})`);
  const click = await timeRounds(ROUNDS.quick, (round) => async () => {
    await page.mouse.click(10, 10);
    assert.equal(await page.evaluate("cells[0].data"), `Clicks ${round + 1}`);
  });
  const devtools = await page.context().newCDPSession(page);
  const screenshot = await timeRounds(ROUNDS.picture, (round) => async () => {
    await page.evaluate(`cells[1].data = ${JSON.stringify(textFor(round, 1))}`);
    const { data } = await devtools.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true });
    assertFullScreenPng(Buffer.from(data, "base64"));
  });
  await browser.close();
  return { ...starts, oneText, everyText, click, screenshot };
}

/** The script is compiled first, since a TypeScript loader would slow the driver's import and count against Chromium. */
function coldStarts(executablePath: string, grid: Grid): Pick<Figures, "start" | "memory"> {
  const outfile = join(dirname(FONT_CONFIG), "chromium-start.mjs");
  buildSync({
    entryPoints: [join(import.meta.dirname, "chromium-start.ts")],
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  const runs: Partial<Figures>[] = Array.from({ length: ROUNDS.start }, () =>
    JSON.parse(execFileSync(process.execPath, [outfile, executablePath, String(grid.size)], { encoding: "utf8" })),
  );
  return {
    start: median(runs.map(({ start = Number.NaN }) => start)),
    memory: median(runs.map(({ memory = Number.NaN }) => memory)),
  };
}
