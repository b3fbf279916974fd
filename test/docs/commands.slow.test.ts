import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { MATRIX_FAULTS } from "../../kit/exec/matrix-runs.ts";
import { packagePath } from "../../platform/package-path.ts";
import { LUDIC_UI_PREVIEW, UNDERSTUDY } from "../support/bins.ts";
import { folderWith } from "../support/command.ts";
import { blocksOf, filesOn, PAGES } from "../support/pages.ts";

const script = (command: string) => `#!/bin/sh\n${command}\n`;
const REQUESTS = 'load A "<p>Hi</p>" ""\nshow A\nframe\n';

/** What the pages suppose that a reader has: a game, a port of it, a studio, and their files. */
const STAND_INS = {
  "ui/Menu.xml": "<div><h1>{title}</h1></div>",
  "menu.json": '{"title": "Hi"}',
  "requests.txt": REQUESTS,
  "frame.txt": "frame 0\nrect 0 0 9 9 #ffffff 1\nend\nok\n",
  "game/icons.png": readFileSync(packagePath("examples/demo/car.png")),
  "my-transcripts/hello.txt": "> hello\n< ok\n",
  "client.py": readFileSync(packagePath("examples/python/client.py")),
  "my-port": script("exec understudy robot --clock fast"),
  "opt/game/run": script('exec understudy "$@" --dialect engine --clock fast'),
  "tools/my-studio": script("echo hello | ludic ui-preview"),
};

const PRELUDE = `
set -euo pipefail
mkdir -p run game/bin fresh/bin
trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
start() { rm -f started.log; "$@" 2>started.log & until grep -qs "All scenes loaded" started.log; do kill -0 $!; sleep 0.05; done; }
fails() { if "$@"; then return 1; fi; }
start_and_stop() { start "$@"; kill $!; wait $!; }
`;

/** What must be running or present before a page's commands. */
const BEFORE = {
  "README.md": "ln -s node_modules/understudy/examples .",
  "docs/real-engine.md": "for game in game fresh; do start understudy robot --dir $game/bin --clock fast; done",
  "docs/drive.md": "start understudy robot --clock fast",
  "docs/conformance.md": "start understudy robot --dir opt/game --dialect engine --clock fast",
  "docs/fake-game.md": "start understudy robot guide --clock fast",
  "docs/pictures.md": "cp -r node_modules/understudy/examples/demo my-game",
  "docs/robot.md": "cp -r node_modules/understudy/examples/demo my-game",
};

/** The mistakes that a page has its reader make, which give the output that it shows. */
const AFTER = {
  "docs/test-your-client.md": `
    sed -i.old s/NameEdit/NameEdt/ client.py
    fails understudy exec --clock fast --lint fail -- python3 client.py
    sed -i.old 's|1 / 60|1000 / 60|' studio/studio.mjs
    fails understudy exec --protocol ui-preview --lint fail -- node studio/smoke.mjs`,
  "docs/real-engine.md": `
    understudy ask --dir fresh/bin cmd TEXT=OkButton.caption=Go
    fails understudy diff fake-game --dir fresh/bin`,
};

/** The matrix's own tests make the runs under faults, which take long. */
const faultsOf = (protocol) => MATRIX_FAULTS[protocol].map(({ fault }) => fault.replace(/=.*/, "")).join();

/** A line as it is run here. Installing is proved by `npm run check-package`, and whole suites by their own tests. */
function runnable(line: string, folder: string) {
  const command = line.replace(/\s+# .*/, "").replaceAll("/opt/game", join(folder, "opt/game"));
  if (/^np[mx] /.test(command)) return "";
  if (/^understudy (robot|-ROBOT)/.test(command)) return `start_and_stop ${command}`;
  if (command.startsWith("understudy conformance record")) return `${command} < requests.txt`;
  if (command.includes("--matrix"))
    return command.replace(
      "--matrix",
      `--matrix --skip ${faultsOf(command.includes("ui-preview") ? "ui-preview" : "robot")}`,
    );
  const wholeSuite = command.startsWith("understudy conformance") && !/\.txt$|\/$/.test(command);
  return wholeSuite ? `${command} --shard 2/20` : command;
}

function readersFolder() {
  const guide = [
    ...filesOn("docs/fake-game.md", "guide/"),
    ...filesOn("docs/plugins.md"),
    ...filesOn("docs/http-api.md"),
  ];
  const realHost = script(`exec "${UNDERSTUDY}" "$@" --dialect engine`);
  const folder = folderWith({ ...STAND_INS, ...Object.fromEntries(guide), "tools/ludic": realHost });
  for (const name of ["my-port", "opt/game/run", "tools/my-studio", "tools/ludic"])
    chmodSync(join(folder, name), 0o755);
  const links = { understudy: packagePath(), ".bin/understudy": UNDERSTUDY, ".bin/ludic-ui-preview": LUDIC_UI_PREVIEW };
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, "node_modules", name));
  return folder;
}

function environmentIn(folder: string) {
  const PATH = [join(folder, "node_modules/.bin"), join(folder, "tools"), process.env.PATH].join(delimiter);
  return { ...process.env, PATH };
}

describe.skipIf(process.platform === "win32")("the example commands run, in a shell", () => {
  it.each(PAGES.filter((page) => blocksOf(page, "sh").length > 0))("%s", (page) => {
    const cwd = readersFolder();
    const lines = blocksOf(page, "sh").flatMap((block) => block.split("\n").map((line) => runnable(line, cwd)));
    const text = [PRELUDE, BEFORE[page] ?? "", "set -x", ...lines, AFTER[page] ?? ""].join("\n");
    const { status, stdout, stderr } = spawnSync("bash", ["-c", text], {
      cwd,
      env: environmentIn(cwd),
      encoding: "utf8",
      timeout: 50_000,
    });
    expect(status, stdout.slice(-2000) + stderr.slice(-2000)).toBe(0);
    for (const shown of blocksOf(page, "text")) expect(stdout + stderr).toContain(shown);
  });
});

it
  .skipIf(process.platform === "win32")
  .each(
    PAGES.flatMap((page) => blocksOf(page, "js").map((source, index) => [page, index + 1, source])).filter(
      ([, , source]) => source.includes("console.log"),
    ),
  )("%s: program %i prints what it says", (_page, _number, source) => {
  const said = Array.from(source.matchAll(/; \/\/ (.*\n)/g), ([, line]) => line).join("");
  const cwd = readersFolder();
  const node = [process.execPath, "--input-type=module"];
  const needsGame = source.includes("new RobotClient");
  const [program, ...args] = needsGame ? [UNDERSTUDY, "exec", "--clock", "fast", "--", ...node] : node;
  const run = spawnSync(program, args, { input: source, cwd, env: environmentIn(cwd), encoding: "utf8" });
  expect(run).toMatchObject({ status: 0, stdout: said, stderr: "" });
});
