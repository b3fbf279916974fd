// One cold start of Chromium, in a process of its own so that importing the driver is part of it every time.
import { openGrid } from "./chromium-page.ts";
import { Grid } from "./grid.ts";
import { descendantsOf, proportionalMegabytes } from "./processes.ts";

const [executablePath = "", size] = process.argv.slice(2);
const grid = new Grid(Number(size));
const began = performance.now();
const { browser } = await openGrid(executablePath, grid);
const start = performance.now() - began;
const megabytes = descendantsOf(process.pid).map(proportionalMegabytes);
await browser.close();
console.log(
  JSON.stringify({ start, memory: megabytes.length > 0 ? megabytes.reduce((sum, each) => sum + each) : undefined }),
);
