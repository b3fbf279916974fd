import { chmodSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../../platform/package-path.ts";
import { LUDIC_UI_PREVIEW, UNDERSTUDY, understudy } from "../../support/bins.ts";
import { folderWith } from "../../support/command.ts";
import { readJournal } from "../support.ts";

const STORY = `hello\nload A "<p>a</p>" ""\nshow A\nframe 0\n`;
const FONT = JSON.stringify({ adv: [1] });
const OUR_HOST = `'${process.execPath}' '${LUDIC_UI_PREVIEW}'`;

/** Runs a shell script as the studio, in a folder that has `story`. */
function exec(flags, script, { files = {}, path = process.env.PATH } = {}) {
  const cwd = realpathSync(folderWith({ story: STORY, ...files }));
  for (const name of Object.keys(files)) chmodSync(join(cwd, name), 0o755);
  const env = { ...process.env, PATH: `${cwd}/bin:${path}` };
  const args = ["exec", "--protocol", "ui-preview", ...flags, "--", "/bin/sh", "-c", script];
  return { cwd, ...understudy(args, { cwd, env, timeout: 50_000 }) };
}

describe.skipIf(process.platform === "win32")("exec --protocol ui-preview", () => {
  it("makes one run of hosts that are started in turn or at once, by a shim or by our own bin", () => {
    const script = `ludic ui-preview <story & ludic-ui-preview <story; wait; echo 'show B' | ${OUR_HOST}`;
    const { cwd, status, stdout, stderr } = exec(["--lint", "fail", "--journal", "run.jsonl"], script);
    expect(stdout.match(/^frame 0$/gm)).toHaveLength(2);
    expect(stderr).toBe(
      "understudy: lint refused-request: the host refused a request: show B: load it first\nunderstudy: lint found 1 mistake\n",
    );
    expect(status).toBe(1);
    const requests = readJournal(join(cwd, "run.jsonl")).filter(({ type }) => type === "request");
    expect(requests.map(({ host }) => host).sort()).toEqual([1, 1, 1, 1, 2, 2, 2, 2, 3]);
  });

  it.each([[[]], [["--target", OUR_HOST]]])(
    "gives each host its own folder, arguments and status, with %j",
    (flags) => {
      const script = `
      (cd sub && echo hello | ludic ui-preview --font "a font" --unknown)
      echo hello | ludic-ui-preview --font "a font" 2>&1
      for each in 1 2; do ludic ui-preview <story >/dev/null; echo $?; done`;
      const { stdout, status } = exec([...flags, "--fault", "die-mid-frame"], script, {
        files: { "sub/a font/font.json": FONT },
      });
      expect(stdout.split("\n").sort()).toEqual(
        [
          'ok ui-preview 1 "a font" ""',
          'ui-preview: no font.json with "adv" in a font',
          'ok ui-preview 1 "" ""',
          "70",
          "0",
          "",
        ].sort(),
      );
      expect(status).toBe(0);
    },
  );

  it("has the default font of the latest dialect, unless a host is told not to", () => {
    const { stdout } = exec(
      ["--dialect", "latest"],
      "for flag in '' --no-default-font; do echo hello | ludic ui-preview $flag; done",
    );
    expect(stdout).toMatch(/^ok ui-preview 1 ".+" ""\nok ui-preview 1 "" ""\n$/);
  });

  it("carries a request and a reply of many megabytes", () => {
    const long = "é".repeat(3_000_000);
    const files = { story: `load A "<p>{a}</p>" ""\nmodel A {"a": "${long}"}\nshow A\nframe\ntree` };
    expect(exec([], "ludic-ui-preview <story", { files }).stdout.endsWith(`"${long}"\nok\n`)).toBe(true);
  });

  it("ends a host whose shim is killed, and judges it then", () => {
    const script = `
      mkfifo in out; ludic-ui-preview <in >out & exec 3>in 4<out
      printf 'hello\\ninput shift 1\\n' >&3; read a <&4; read a <&4; kill -9 $!
      until grep -q input-left-on run.jsonl; do sleep 0.05; done`;
    expect(exec(["--lint", "warn", "--journal", "run.jsonl"], script).status).toBe(0);
  });

  it("passes ludic's other subcommands to the real one, if there is one", () => {
    const real = exec([], "ludic build 'a b'", { files: { "bin/ludic": '#!/bin/sh\necho "real $2"; exit 5' } });
    expect(real).toMatchObject({ status: 5, stdout: "real a b\n" });
    expect(exec([], "ludic build", { path: "" })).toMatchObject({
      status: 127,
      stderr: expect.stringContaining("no real ludic"),
    });
  });

  it("fails if the target does", () => {
    const { status, stderr } = exec(["--target", "exit 3"], "ludic-ui-preview <story; true");
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("exited with status 3") });
  });

  it.each([
    [["--clock", "fast"], "--clock needs --protocol robot"],
    [["--skip", "stall"], "--skip needs --matrix"],
    [["--matrix", "--skip", "stal"], 'unknown run to skip "stal"; expected spec, engine, latest, unknown-reply'],
  ])("refuses %j", (flags, message) => {
    expect(exec(flags, "true")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe.skipIf(process.platform === "win32")("exec --matrix", () => {
  it("prints a table, and for each failure a line that repeats it", () => {
    const files = { "bin/understudy": `#!/bin/sh\nexec '${process.execPath}' '${UNDERSTUDY}' "$@"` };
    const script = "! head -1 story | ludic-ui-preview | grep '^okapi'";
    const skip = [
      "--skip",
      "stall,split-utf8,cut-character,sticky-reset,stderr-noise,die-mid-frame,unknown-event,latest",
    ];
    const { cwd, status, stdout } = exec(["--matrix", ...skip, "--allow", "no-hello", "--journal", "j.jsonl"], script, {
      files,
    });
    const line = `understudy exec --protocol ui-preview --journal j.jsonl --allow no-hello --dialect spec --fault unknown-reply --lint fail -- /bin/sh -c '! head -1 story | ludic-ui-preview | grep '\\''^okapi'\\'''`;
    expect(stdout.replace(/ +[\d.]+ s\b/g, "").split("\n")).toEqual([
      "run            result     time",
      "spec           pass",
      "engine         pass",
      "unknown-reply  FAIL  exit status 1",
      "unknown-style  pass  the fault had no occasion to fire",
      "hello-v2       pass",
      "",
      expect.stringMatching(/^unknown-reply failed. Every reply gets a line .* To repeat it:$/),
      `  ${line}`,
      '  | okapi 12 0.5 "a line from a later host"',
      "",
      "1 of 5 runs failed.",
      "",
    ]);
    expect(status).toBe(1);
    expect(readdirSync(cwd)).toEqual(expect.arrayContaining(["j.spec.jsonl", "j.unknown-reply.jsonl"]));
    expect(exec([], line, { files })).toMatchObject({ status: 1, stdout: expect.stringContaining("okapi") });
  });

  it("runs a Robot client too", () => {
    const flags = ["--matrix", "--clock", "fast", "--skip", "slow-start,late-scenes"];
    const run = (...command) => understudy(["exec", ...flags, "--", ...command]);
    const careful = run("python3", packagePath("examples/python/client.py"));
    expect(careful).toMatchObject({ status: 0, stdout: expect.stringContaining("All 7 runs passed.") });
    const hasty = `cd "$ROBOT_DIR"; printf 'ID: 1\\nCMD: fps\\n===\\n' >robot_in.txt
      until grep -qs === robot_out.txt; do sleep 0.01; done; grep -q '^ID: 1$' robot_out.txt`;
    const failed = run("sh", "-c", hasty).stdout.match(/^\S+(?= +FAIL)/gm);
    expect(failed).toEqual(["engine", "latest", "crlf"]);
  });

  it("stops at a command that cannot be run", () => {
    const { status, stderr } = understudy(["exec", "--matrix", "--", "no-such-program"]);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('cannot run "no-such-program"') });
  });
});
