import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder, UNDERSTUDY, understudy } from "../../support/bins.ts";

const pluginOf = (example) => `examples/plugins/${example}/plugin.mjs`;
const ours = (command) => `node "${UNDERSTUDY}" ${command}`;
const DASH = 'load A "<gauge value=\\"1\\"/>" ""\nshow A\nframe\n';

function saved(text) {
  const file = join(scratchFolder(), "plugin.mjs");
  writeFileSync(file, text);
  return file;
}

it.each([
  ["ui-preview-2", "ui-preview", []],
  ["third-load-fails", "ui-preview", []],
  ["third-load-fails", "ui-preview", ["--target", ours("ui-preview")]],
  ["find-and-wait", "robot", []],
  ["find-and-wait", "robot", ["--target", ours("robot")]],
])("the cases of %s pass with it and fail without it: %s %j", (example, protocol, flags) => {
  const args = ["conformance", protocol, `examples/plugins/${example}/cases`, ...flags];
  const { status, stdout } = understudy([...args, "--plugin", pluginOf(example)]);
  expect(status, stdout).toBe(0);
  expect(understudy(args).stdout).toMatch(/^0 passed/m);
});

it("fails a case that a plug-in's own failure would have met", () => {
  const file = join(scratchFolder(), "case.txt");
  writeFileSync(file, "> odd\n< fail\n");
  const plugin = saved('export default (use) => use.request("odd", () => nothing);');
  const { status, stdout } = understudy(["conformance", "ui-preview", file, "--plugin", plugin]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("nothing is not defined")]);
});

it.each([
  "robot",
  "ui-preview",
  "exec node",
  "conformance robot",
  "check examples/demo",
  "paint -o OUT",
  "render conformance/cases -o OUT",
])("%s ends with status 2 if a plug-in cannot be loaded", (command) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "A.xml"), "<row/>");
  const args = command
    .split(" ")
    .map((word) => ({ OUT: join(folder, "a.png"), "conformance/cases": join(folder, "A.xml") })[word] ?? word);
  const env = {
    ...process.env,
    UNDERSTUDY_DIR: folder,
    UNDERSTUDY_PLUGIN: saved("export default (use) => {\n  use.tag(;\n};"),
  };
  const { status, stderr } = understudy(args, { env, input: "", timeout: 20_000 });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/plug-in .*plugin\.mjs:2: Unexpected token/)]);
});

it("keeps a plug-in's logging out of the replies, and ends with status 1 once it has failed", () => {
  const plugin = saved(
    'export default (use) => use.request("odd", () => { console.log("hi"); throw new Error("oops"); });',
  );
  const { status, stdout, stderr } = understudy(["ui-preview", "--plugin", plugin], { input: "odd\nquit\n" });
  expect(stdout).toMatch(/^fail "plug-in .*plugin\.mjs:1: oops"\nok\n$/);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^hi\n/)]);
});

it("gives the plug-ins to the game and to the hosts of exec", () => {
  const game = understudy([
    "exec",
    "--clock",
    "fast",
    "--plugin",
    pluginOf("find-and-wait"),
    "--",
    "node",
    UNDERSTUDY,
    "ask",
    "ui.find",
    "CLASS=TUIButton",
  ]);
  expect([game.status, game.stdout]).toEqual([0, expect.stringContaining("ELEMENT: ")]);
  const studio = ["exec", "--protocol", "ui-preview", "--plugin", pluginOf("ui-preview-2"), "--", "ludic-ui-preview"];
  expect(understudy(studio, { input: DASH }).stdout).toMatch(/^gauge 0 0 /m);
});

it("paints a new kind of line with its plug-in, and names it without", () => {
  const [folder, plugin] = [scratchFolder(), ["--plugin", pluginOf("ui-preview-2")]];
  const [plain, painted] = ["plain.png", "painted.png"].map((name) => join(folder, name));
  const input = understudy(["ui-preview", ...plugin], { input: DASH }).stdout;
  expect(understudy(["paint", "-o", plain], { input }).stderr).toContain("left out the gauge lines");
  expect(understudy(["paint", "-o", painted, ...plugin], { input })).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(painted).equals(readFileSync(plain))).toBe(false);
});

it("keeps postponed answers and overlapping batches as they are in front of a target, if it only hands requests on", () => {
  const plugin = saved('export default (use) => use.command("*", (request, next) => next(request));');
  const cases = ["app/commands/pending-custom-commands", "app/commands/waiting-batches-are-merged"];
  const { status, stdout } = understudy([
    "conformance",
    "robot",
    ...cases,
    "--plugin",
    plugin,
    "--target",
    ours("robot"),
  ]);
  expect(status, stdout).toBe(0);
});
