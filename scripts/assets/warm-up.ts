// V8 saves the bytecode of only the functions that have run. This does what users most often do, and then saves it.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bytecodeFile, runSavedScript, type SavedScripts } from "../../cli/bin/saved-script.ts";

function warmUp<Name extends keyof SavedScripts>(name: Name): SavedScripts[Name] {
  const { exports, script } = runSavedScript(name, pathToFileURL("dist/").href);
  process.on("exit", () => writeFileSync(join("dist", bytecodeFile(name)), script.createCachedData()));
  return exports;
}

if (process.argv[2] === "bare-host") await warmUp("bare-host").bareHostFor([])?.();
else {
  const { runProgram } = warmUp("program");
  const dir = mkdtempSync(join(tmpdir(), "understudy-build-"));
  process.on("exit", () => rmSync(dir, { recursive: true, force: true }));
  const game = runProgram(["robot", "--dir", dir, "--clock", "fast", "--lint", "warn"]);
  await runProgram(["drive", "--dir", dir, "click", "OkButton"]);
  await runProgram(["ask", "--dir", dir, "signal", "EVENT=Engine\\Cmd\\Exit"]);
  await game;
}
