import { findChromium } from "../find-chromium.ts";
import { measureChromium } from "./chromium.ts";
import { Grid } from "./grid.ts";
import { type Figures, MEASURES } from "./measures.ts";
import { measureOurs } from "./ours.ts";
import { figure, startTable } from "./table.ts";

/** The same screen and the same work, in Understudy and in headless Chromium. */
export async function compareWithChromium(sizes: readonly number[]): Promise<void> {
  const browser = findChromium();
  if (!browser) console.log("\nNo Chromium was found on PATH or in CHROMIUM_PATH, so these are our figures alone.");
  for (const size of sizes) {
    const grid = new Grid(size);
    const ours = await measureOurs(grid);
    const theirs = browser ? await measureChromium(browser, grid) : undefined;
    const printRow = startTable(`${size} elements`, ["Work", "Understudy", "Chromium", "Ratio", "Target"]);
    for (const name of Object.keys(MEASURES) as (keyof Figures)[]) {
      const { label, targets } = MEASURES[name];
      const target = targets[size as keyof typeof targets];
      const ratio = theirs && theirs[name] / ours[name];
      const verdict = ratio && target ? `${target}, ${ratio >= target ? "met" : "MISSED"}` : "-";
      printRow([label, figure(ours[name]), figure(theirs?.[name]), figure(ratio), verdict]);
    }
  }
}
