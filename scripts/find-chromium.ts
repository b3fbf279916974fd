import { statSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The headless shell comes first: it starts fastest, and is what the benchmark's figures are measured against. */
const NAMES = ["chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** The Chromium for playwright-core to drive: the one `CHROMIUM_PATH` names, else the first on `PATH`, if any. */
export function findChromium(environment = process.env): string | undefined {
  if (environment.CHROMIUM_PATH) return environment.CHROMIUM_PATH;
  const folders = (environment.PATH ?? "").split(delimiter).filter(Boolean);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(isFile);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
