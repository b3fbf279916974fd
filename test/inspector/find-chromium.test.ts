import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { findChromium } from "../../scripts/find-chromium.ts";
import { scratchFolder } from "../support/bins.ts";

it("finds Chromium on PATH, unless CHROMIUM_PATH names one", () => {
  const [empty, full] = [scratchFolder(), scratchFolder()];
  const browser = join(full, process.platform === "win32" ? "chromium.exe" : "chromium");
  writeFileSync(browser, "");
  const PATH = [empty, full].join(delimiter);
  expect([findChromium({ PATH: empty }), findChromium({ PATH })]).toEqual([undefined, browser]);
  expect(findChromium({ PATH, CHROMIUM_PATH: "mine" })).toBe("mine");
});
