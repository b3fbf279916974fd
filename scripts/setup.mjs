// Makes a fresh clone runnable. Plain JavaScript, because it runs before anything is installed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const modifiedMs = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const installed = modifiedMs("node_modules/.package-lock.json") >= modifiedMs("package-lock.json");

// Installing builds too, through the `prepare` script.
execSync(installed ? "npm run --silent build" : "npm ci --include=dev", { stdio: "inherit" });
