import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../platform/package-path.ts";
import { LUDIC_UI_PREVIEW, UNDERSTUDY } from "../support/bins.ts";
import { folderWith } from "../support/command.ts";
import { PAGES, textOf } from "../support/pages.ts";

const blocksOf = (page: string, language: string) =>
  Array.from(textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms")), ([, block]) => block);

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
  "journal.jsonl": '{"type": "click", "element": "OkButton"}\n',
  "client.py": readFileSync(packagePath("examples/python/client.py")),
  "my-port": script("exec understudy robot --clock fast"),
  "opt/game/run": script('exec understudy "$@" --dialect engine --clock fast'),
  "tools/my-studio": script("echo hello | ludic ui-preview"),
};

const PRELUDE = `
set -euo pipefail
chmod +x my-port opt/game/run tools/*
mkdir -p run game/bin fresh/bin
trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
start() { rm -f started.log; "$@" 2>started.log & until grep -qs "All scenes loaded" started.log; do kill -0 $!; sleep 0.05; done; }
start_and_stop() { start "$@"; kill $!; wait $!; }
`;

/** What must be running or present before a page's commands. */
const BEFORE = {
  "docs/real-engine.md": "for game in game fresh; do start understudy robot --dir $game/bin --clock fast; done",
  "docs/drive.md": "start understudy robot --clock fast",
  "docs/conformance.md": "start understudy robot --dir opt/game --dialect engine --clock fast",
  "docs/fake-game.md": "start understudy robot guide --clock fast",
  "docs/render.md": "cp -r node_modules/understudy/examples/demo my-game",
  "docs/robot.md": "cp -r node_modules/understudy/examples/demo my-game",
};

/** A line as it is run here. Installing is proved by `npm run check-package`, and whole suites by their own tests. */
function runnable(line: string, folder: string) {
  const command = line.replace(/\s+# .*/, "").replaceAll("/opt/game", join(folder, "opt/game"));
  if (/^np[mx] /.test(command)) return "";
  if (/^understudy (robot|-ROBOT)/.test(command)) return `start_and_stop ${command}`;
  if (command.startsWith("understudy conformance record")) return `${command} < requests.txt`;
  const wholeSuite = command.startsWith("understudy conformance") && !/\.txt$|\/$/.test(command);
  return wholeSuite ? `${command} --shard 2/20` : command;
}

/** The files that a page tells its reader to write. */
const filesOn = (page: string, folder = "") =>
  Array.from(textOf(page).matchAll(/^`([\w.]+)`:\n\n```\w*\n(.*?)```/gms), ([, name, text]) => [folder + name, text]);

function readersFolder() {
  const guide = [...filesOn("docs/fake-game.md", "guide/"), ...filesOn("docs/plugins.md")];
  const realHost = script(`exec "${UNDERSTUDY}" "$@" --dialect engine`);
  const folder = folderWith({ ...STAND_INS, ...Object.fromEntries(guide), "tools/ludic": realHost });
  const links = { understudy: packagePath(), ".bin/understudy": UNDERSTUDY, ".bin/ludic-ui-preview": LUDIC_UI_PREVIEW };
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, "node_modules", name));
  return folder;
}

describe.skipIf(process.platform === "win32")("the example commands run, in a shell", () => {
  it.each(PAGES.filter((page) => blocksOf(page, "sh").length > 0))("%s", (page) => {
    const cwd = readersFolder();
    const lines = blocksOf(page, "sh").flatMap((block) => block.split("\n").map((line) => runnable(line, cwd)));
    const PATH = [join(cwd, "node_modules/.bin"), join(cwd, "tools"), process.env.PATH].join(delimiter);
    const text = [PRELUDE, BEFORE[page] ?? "", "set -x", ...lines].join("\n");
    const { status, stdout, stderr } = spawnSync("bash", ["-c", text], {
      cwd,
      env: { ...process.env, PATH },
      encoding: "utf8",
      timeout: 50_000,
    });
    expect(status, stdout.slice(-2000) + stderr.slice(-2000)).toBe(0);
  });
});

it.each(
  ["README.md", "docs/library.md"].flatMap((page) =>
    blocksOf(page, "js").map((source, index) => [page, index + 1, source]),
  ),
)("%s: program %i prints what it says", (_page, _number, source) => {
  const said = Array.from(source.matchAll(/; \/\/ (.*\n)/g), ([, line]) => line).join("");
  const run = spawnSync(process.execPath, ["--input-type=module"], {
    input: source,
    cwd: packagePath(),
    encoding: "utf8",
  });
  expect(run).toMatchObject({ status: 0, stdout: said, stderr: "" });
});
