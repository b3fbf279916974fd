import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../support/command.ts";
import { conformance, nodeRunning } from "./support/cli.ts";

describe.each([
  ["ui-preview", "wire/worked-example"],
  ["robot", "any-game/fps/at-once"],
])("a %s target", (protocol, name) => {
  const judged = (source, ...args) => conformance(protocol, "--target", nodeRunning(source), ...args);

  it("that crashes fails, and its last words are shown", async () => {
    const { status, stdout } = await judged('console.error("out of cheese"); process.exit(3)', name);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/exited with status 3[\s\S]*out of cheese/)]);
  });

  it("that floods fails", async () => {
    const flood = 'const fs = require("fs"); for (;;) try { fs.writeSync(1, "noise\\n".repeat(9999)) } catch {}';
    expect((await judged(flood, name, "--timeout", "1")).closing).toBe("0 passed, 1 failed");
  });

  it("that hangs fails each case, is given up on, and is not left running", async () => {
    const pids = join(folderWith({}), "pids");
    const hang = `echo $$ >> "${pids}"; exec sleep 60`;
    const { status, stdout, closing } = await conformance(protocol, "--target", hang, "--timeout", "1", "-j", "6");
    expect([status, closing]).toEqual([1, expect.stringMatching(/^0 passed, \d{3} failed$/)]);
    expect(stdout).toContain("time limit of 1 s");
    expect(stdout).toContain("not tried, as the first 6 cases all ran out of time");
    for (const pid of readFileSync(pids, "utf8").trim().split("\n")) {
      await expect.poll(() => isRunning(Number(pid)), { timeout: 10_000 }).toBe(false);
    }
  });
});

it("fails a host that outlives quit, or ends badly with its input", async () => {
  const answers =
    'process.stdin.on("data", (d) => console.log(/quit/.test(d) ? "ok" : \'fail "unknown request nonsense"\'));';
  const target = nodeRunning(`${answers} process.exitCode = 1`);
  const args = ["--target", target, "--timeout", "4", "--filter", "ends-the-process"];
  const { stdout, closing } = await conformance("ui-preview", ...args);
  expect(closing).toBe("0 passed, 2 failed");
  expect(stdout).toContain("expected: the host to end with exit status 0\n    got:      exit status 1");
});

it.each([
  ["ui-preview", "wire/worked-example", "cat", /no terminal line:\s+hello\n/],
  ["robot", "any-game/fps/at-once", "sleep 60", /Nothing took .*robot_in\.txt/],
  ["robot", "any-game/fps/at-once", 'sleep 0.1; echo junk > "$ROBOT_DIR/robot_out.txt"; sleep 60', /answer:\s+junk\n/],
])("shows what a %s target did instead of answering %s: %s", async (protocol, name, command, shown) => {
  const { stdout } = await conformance(protocol, name, "--target", `echo stuck >&2; ${command}`, "--timeout", "2");
  expect(stdout).toMatch(shown);
  expect(stdout).toMatch(/stderr ended with:\s+stuck\n/);
});

describe("giving up", () => {
  it.each(["ui-preview", "compare"])("%s starts no more cases than it takes to decide", async (command) => {
    const starts = join(folderWith({}), "starts");
    const hang = `echo >> "${starts}"; cat > /dev/null`;
    const { status, stdout } = await conformance(command, "--target", hang, "--timeout", "1", "-j", "4");
    expect([status, readFileSync(starts, "utf8").length]).toEqual([1, 6]);
    expect(stdout).toContain("not tried, as the first 6 cases all ran out of time");
  });

  it("is not brought on by cases that are known to hang", async () => {
    const hanging = Object.fromEntries([..."1234567"].map((name) => [`hangs/${name}.txt`, "> hang"]));
    const folder = folderWith({ ...hanging, "works.txt": "> hello\n<= ok", known: "hangs/* # not yet" });
    const target = 'while read -r line; do [ "$line" = hang ] || echo ok; done';
    const args = ["--target", target, "--timeout", "2", "-j", "7", "--known-failures", join(folder, "known")];
    expect((await conformance("ui-preview", folder, ...args)).closing).toBe("1 passed, 0 failed, 7 skipped");
  });
});

it("refuses a --dir that lies under a file", async () => {
  const { status, stderr } = await conformance("robot", "--dir", join(folderWith({ file: "" }), "file/game"));
  expect([status, stderr]).toEqual([2, expect.stringContaining("is not a folder")]);
});

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
