import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runMatrix } from "../../../kit/exec/matrix.ts";
import { matrixRuns } from "../../../kit/exec/matrix-runs.ts";
import { StudioSession } from "../../../kit/exec/studio-session.ts";
import { packagePath } from "../../../platform/package-path.ts";
import { scratchFolder } from "../../support/bins.ts";

const RUNS = matrixRuns({ protocol: "ui-preview", dialect: "spec", hasTarget: false, skip: [] });

/** Runs a copy of the sample studio, in which each `[file, right, wrong]` has been changed. */
async function resultsOf(runs, edits, timeoutMs) {
  const folder = scratchFolder();
  cpSync(packagePath("examples/studio"), folder, { recursive: true });
  for (const [file, right, wrong] of edits) {
    const source = readFileSync(join(folder, file), "utf8");
    expect(source).toContain(right);
    writeFileSync(join(folder, file), source.replace(right, wrong));
  }
  const results = [];
  const matrix = runMatrix(runs, {
    commandLine: [process.execPath, join(folder, "smoke.mjs")],
    timeoutMs,
    stopped: new Promise(() => {}),
    createSession: async ({ dialect, fault }, dir, options) =>
      new StudioSession({ dir, dialect, faults: fault ? [fault] : [], ...options }),
  });
  for await (const result of matrix) results.push(result);
  return results;
}

const inStudio = (right, wrong) => ["studio.mjs", right, wrong];
const inHost = (right, wrong) => ["host.mjs", right, wrong];
const FAILS = "exit status 1";

/** Each bug, the run of the matrix that catches it, how, and the change that plants it. */
const BUGS = [
  [
    "never says hello",
    "spec",
    "lint no-hello",
    inStudio('wordsOf((await this.#host.ask("hello")).at(-1))', '[0, 0, "1"]'),
  ],
  ["takes any version", "hello-v2", "lint unknown-version", inStudio('version !== "1"', "!version")],
  [
    "misspells a request and ignores the fail",
    "spec",
    "lint refused-request",
    inStudio('ask("viewport", ...viewport)', 'ask("veiwport", ...viewport).catch(() => {})'),
  ],
  ["counts milliseconds", "spec", "lint clock-in-milliseconds", inStudio("1 / 60", "1000 / 60")],
  ["counts from 1970", "spec", "lint risky-number", inStudio("#seconds = 0", "#seconds = 1.8e9")],
  [
    "presses and releases before one frame",
    "spec",
    "lint unseen-input",
    inStudio('await this.#input("pad", button, isDown)', 'await this.#host.ask("input pad", button, isDown)'),
  ],
  [
    "sends two keys before one frame",
    "spec",
    "lint unseen-input",
    inStudio('await this.#input("key", key)', 'await this.#host.ask("input key", key)'),
  ],
  ["never releases the pad", "spec", "lint input-left-on", inStudio("isDown of [1, 0]", "isDown of [1]")],
  ["never releases the button", "spec", "lint input-left-on", inStudio("buttons of [1, 0]", "buttons of [1]")],
  ["loads without paths", "spec", "lint import-without-paths", inStudio(", ...paths);", ");")],
  ["loads without the lss path", "engine", "lint import-without-paths", inStudio(", ...paths);", ", paths[0]);")],
  [
    "sends sheets under another spelling",
    "spec",
    "lint unread-file",
    inStudio('sheets) await this.#host.ask("file", path,', 'sheets) await this.#host.ask("file", "./" + path,'),
  ],
  [
    "sends a language and never chooses it",
    "spec",
    "lint missing-translation",
    inStudio('await this.#host.ask("locale", path);', ""),
  ],
  ["lacks a translation", "latest", "lint missing-translation", ["project/lang/de.po", "shop.title", "shop.titel"]],
  ["forgets the atlas", "spec", "lint undeclared-atlas", inStudio("atlas of atlases", "atlas of []")],
  ["forgets the calls", "spec", "lint unanswered-call", inStudio("Object.entries(calls)", "[]")],
  [
    "loads only the root",
    "spec",
    "lint class-never-loaded",
    inStudio("Object.entries(this.#story.components)", "Object.entries(this.#story.components).slice(0, 1)"),
  ],
  [
    "declares natives last",
    "spec",
    "lint late-native",
    inStudio("for (const native of natives)", "await this.#sendSources();\n    for (const native of natives)"),
  ],
  [
    "sends files with CRLF",
    "spec",
    "lint risky-escape",
    inHost('source.replaceAll("\\r\\n", "\\n")', 'source.replace(/\\r?\\n/g, "\\r\\n")'),
  ],
  [
    "writes Latin-1",
    "spec",
    "lint not-utf8",
    inHost('.join(" ")}\\n`)', '.join(" ")}\\n`, request === "model" ? "latin1" : "utf8")'),
  ],
  [
    "sends only the sheet that changed",
    "spec",
    "lint stale-import",
    inStudio(
      "    await this.#sendSources();\n    await this.frame();",
      'await this.#host.ask("file", path, this.#files.get(path)); await this.frame();',
    ),
  ],
  [
    "reloads changed keyframes",
    "spec",
    "lint redefined-keyframes",
    inStudio('.includes("@keyframes")', '.includes("@none")'),
  ],
  [
    "restarts the story with reset",
    "sticky-reset",
    FAILS,
    inStudio("    this.#host?.close();", 'if (this.#host) return this.#host.ask("reset").then(() => this.frame());'),
  ],
  [
    "ends a reply at any line that starts with ok",
    "unknown-reply",
    FAILS,
    inHost('line.split(" ", 1)', "/^(?=(ok|fail|))\\1/.exec(line)"),
  ],
  [
    "knows every event",
    "unknown-event",
    FAILS,
    inStudio(
      'if (kind === "text")',
      'if (!/^(frame|rect|round|ring|text|image|native|end|ok|call|set|emit|sound)$/.test(kind)) throw new Error(kind); if (kind === "text")',
    ),
  ],
  [
    "shows any style",
    "unknown-style",
    FAILS,
    inStudio("SHOWN_STYLES.includes(name)", "!/-[^s]|^(ba|pa|ma|ga|po|con|en)|-st/.test(name)"),
  ],
  ["decodes each chunk by itself", "split-utf8", FAILS, inHost('this.#child.stdout.setEncoding("utf8");', "")],
  [
    "gives up on a byte that is not UTF-8",
    "cut-character",
    FAILS,
    inHost('this.#child.stdout.setEncoding("utf8");', 'const decoder = new TextDecoder("utf-8", { fatal: true });'),
    inHost("this.#unfinishedLine + text", "this.#unfinishedLine + decoder.decode(text, { stream: true })"),
  ],
  ["never reads stderr", "stderr-noise", "it took over 2 s", inHost('"pipe", "ignore"]', '"pipe", "pipe"]')],
  [
    "waits only a second",
    "stall",
    FAILS,
    inHost(
      "=> this.#waiting.push({ resolve, reject })",
      "=> [this.#waiting.push({ resolve, reject }), request === 'frame' && setTimeout(reject, 1000, new Error('late')).unref()]",
    ),
  ],
  ["does not replace a dead host", "die-mid-frame", FAILS, inStudio("!(error instanceof HostDied)", "error")],
  [
    "sends the viewport to its first host only",
    "die-mid-frame",
    "lint incomplete-restart",
    inStudio('await this.#host.ask("viewport"', 'if (this.#seconds === 0) await this.#host.ask("viewport"'),
  ],
  ["starts its own host", "spec", "lint no-contact", inHost('"ludic ui-preview"', '"exit"')],
];

describe("the sample studio", () => {
  it("passes every run of the matrix, and gives each fault but one its occasion", async () => {
    const results = await resultsOf(RUNS, []);
    expect(results.filter(({ reasons }) => reasons.length > 0)).toEqual([]);
    expect(results.map(({ run }) => run)).toEqual(RUNS);
    expect(results.flatMap(({ run, hasFired }) => (hasFired ? [] : run.name))).toEqual(["sticky-reset"]);
  });

  it.each(BUGS)("is caught if it %s: in the run %s, by %s", async (_bug, name, reason, ...edits) => {
    const run = RUNS.find((each) => each.name === name);
    // A bug that shows without the fault would not prove that the fault finds it.
    const runs = reason === FAILS ? [RUNS[0], run] : [run];
    const results = await resultsOf(runs, edits, name === "stderr-noise" ? 2000 : undefined);
    expect(results.pop().reasons).toContain(reason);
    expect(results.flatMap(({ reasons, output }) => reasons.map((each) => `${each}: ${output}`))).toEqual([]);
  });
});
