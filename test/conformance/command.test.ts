import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { describe, expect, it } from "vitest";
import { UNDERSTUDY } from "../support/bins.ts";
import { folderWith } from "../support/command.ts";
import { conformance } from "./support/cli.ts";

const GOOD = '> hello\n<= ok ui-preview 1 "" ""\n';
const BAD = "# Greets <wrongly> & \u0001\n#@ sections: 4 Requests\n#@ origin: document\n> hello\n<= ok goodbye\n";

describe("a user's own cases", () => {
  it("run in place, however they were saved, beside other files", async () => {
    const folder = folderWith({
      "README.md": "Not a case.",
      "plain.txt": GOOD,
      "deeper/Windows.TXT": `\ufeff${GOOD.replaceAll("\n", "\r\n")}`,
      "._plain.txt": "\0",
      "folder.txt/notes.md": "",
    });
    expect(await conformance("ui-preview", folder, join(folder, "plain.txt"))).toMatchObject({
      status: 0,
      closing: "2 passed, 0 failed",
    });
  });

  it("fail with all that is needed to understand and repeat the failure", async () => {
    const folder = folderWith({ "it's bad.txt": BAD, "good.txt": GOOD });
    const { status, stdout, closing } = await conformance("ui-preview", "--quiet", folder);
    expect([status, closing]).toEqual([1, "1 passed, 1 failed"]);
    expect(stdout).not.toContain("good\n");
    expect(stdout).toContain(
      [
        `    at:       ${join(folder, "it's bad.txt")}:5`,
        "    section:  4 Requests",
        "    origin:   the protocol document",
        "    request:  hello",
        "    expected: the terminal line: ok goodbye",
        '    got:      ok ui-preview 1 "" ""',
      ].join("\n"),
    );
    const again = /again: +understudy(.*)/.exec(stdout)[1];
    expect(() => execSync(`node "${UNDERSTUDY}"${again}`)).toThrow(
      expect.objectContaining({ status: 1, stdout: expect.toSatisfy((out) => out.includes("0 passed, 1 failed")) }),
    );
  });

  it("are reported in JUnit and JSON", async () => {
    const folder = folderWith({ "a<&>.txt": BAD.replace("goodbye", "]]>\u0001"), "b.txt": GOOD, "c.txt": BAD });
    const known = join(folderWith({ known: "c # later" }), "known");
    const [junit, json] = [join(folder, "out/r.xml"), join(folder, "out/r.json")];
    await conformance("ui-preview", folder, "--junit", junit, "--json", json, "--known-failures", known);

    const xml = readFileSync(junit, "utf8");
    expect(XMLValidator.validate(xml)).toBe(true);
    const { testsuite } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(xml).testsuites;
    expect(testsuite).toMatchObject({ tests: "3", failures: "1", skipped: "1" });
    expect([testsuite.time, testsuite.timestamp].join(" ")).toMatch(/^\d+\.\d{3} \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/);
    expect(testsuite.testcase[0].name).toMatch(/\/a<&>$/);
    expect(testsuite.testcase[0].failure.message).toBe("expected the terminal line: ok ]]>\\u0001");
    expect(JSON.parse(readFileSync(json, "utf8"))).toMatchObject({
      passed: 1,
      failed: 1,
      cases: [
        { status: "failed", mismatch: { line: 5, request: "hello" }, sections: ["4 Requests"] },
        { status: "passed" },
        { status: "known-failure", message: "known failure: later" },
      ],
    });
  });
});

describe("a report", () => {
  const FILES = { "a.txt": GOOD, "b.txt": GOOD, known: "", "package.json": '{ "name": "x" }', "Menu.xml": "<div/>" };

  it.each([
    ["--json a.txt b.txt", "it exists and is not a JSON report"],
    ["--junit b.txt b.txt", "also uses it"],
    ["--json known --known-failures known b.txt", "also uses it"],
    ["--json package.json b.txt", "is not a JSON report"],
    ["--junit Menu.xml b.txt", "is not a JUnit report"],
    ["--junit out --json out b.txt", "also uses it"],
  ])("destroys nothing in %s", async (line, message) => {
    const folder = folderWith(FILES);
    const args = line.split(" ").map((word) => (word.startsWith("--") ? word : join(folder, word)));
    const run = await conformance("ui-preview", ...args);
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
    for (const [name, text] of Object.entries(FILES)) expect(readFileSync(join(folder, name), "utf8")).toBe(text);
  });

  it("replaces the last run's", async () => {
    const folder = folderWith({ "a.txt": GOOD });
    const args = ["ui-preview", folder, "--json", join(folder, "r.json"), "--junit", join(folder, "r.xml")];
    expect([(await conformance(...args)).status, (await conformance(...args)).status]).toEqual([0, 0]);
  });
});

describe("choosing cases", () => {
  const listed = async (...args) => (await conformance("ui-preview", "--list", ...args)).stdout.match(/^\S+/gm);

  it("goes by name, group, text or glob", async () => {
    expect(await listed("wire/worked-example")).toEqual(["wire/worked-example"]);
    expect(await listed("--filter", "worked-ex", "--filter", "layout/aspect-*")).toEqual([
      "layout/aspect-ratio",
      "wire/worked-example",
    ]);
    expect(await listed("wire")).toEqual(await listed("--filter", "wire/**"));
  });

  it("gives each case to exactly one shard", async () => {
    const shards = [await listed("--shard", "1/3"), await listed("--shard", "2/3"), await listed("--shard", "3/3")];
    expect(shards.flat().sort()).toEqual((await listed()).sort());
  });

  it.each([
    [["--filter", "nonesuch"], "no case is selected: no name matches --filter nonesuch"],
    [["--dialect", "engine", "wire/worked-example"], "no case is selected: none holds in --dialect engine"],
    [["wire/worked-example", "--shard", "2/2"], "there are more shards than cases"],
    [["nowhere"], "nowhere: no such file, folder or built-in case"],
    [["--shard", "3/2"], "Expected i/n"],
    [["--timeout", "0"], "Expected seconds"],
    [["--jobs", "0"], "Expected a whole number"],
    [["--target", ""], "Expected a command"],
    [["--known-failures", "nowhere.txt"], "cannot read nowhere.txt"],
  ])("refuses %j", async (args, message) => {
    expect(await conformance("ui-preview", ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  it("refuses a folder with no case, and a malformed case", async () => {
    expect((await conformance("robot", folderWith({ "README.md": "" }))).stderr).toContain("no case is selected");
    const { status, stderr } = await conformance("ui-preview", folderWith({ "a.txt": GOOD, "b.txt": "> a\nb" }));
    expect([status, stderr]).toEqual([2, expect.stringMatching(/b\.txt:2: found "b"/)]);
  });
});

describe("known failures", () => {
  const run = (known, ...args) => {
    const folder = folderWith({ "good.txt": GOOD, "x/bad.txt": BAD, "known.txt": known });
    return conformance("ui-preview", folder, "--known-failures", join(folder, "known.txt"), ...args);
  };

  it.each([
    ["# a comment\r\n\r\nx/bad # not yet\r\n", 0, "known failure: not yet", "1 passed, 0 failed, 1 skipped"],
    ["x/** # not yet", 0, "known failure", "1 passed, 0 failed, 1 skipped"],
    ["bad # not yet\ngood # wrongly", 1, "unexpected pass", "0 passed, 1 failed, 1 skipped"],
    ["bad # not yet\ngone # renamed", 1, 'known.txt:2: the known failure "gone"', "1 passed, 1 failed, 1 skipped"],
  ])("%j ends the run with status %i", async (known, status, said, closing) => {
    expect(await run(known)).toMatchObject({ status, closing, stdout: expect.stringContaining(said) });
  });

  it("are not made stale by a filter", async () => {
    expect((await run("bad # not yet", "--filter", "good")).status).toBe(0);
  });

  it("are not made stale by naming other built-in cases", async () => {
    const known = join(folderWith({ known: "layout/** # not yet" }), "known");
    expect((await conformance("ui-preview", "wire/worked-example", "--known-failures", known)).status).toBe(0);
  });

  it("need a reason", async () => {
    expect(await run("\nbad")).toMatchObject({ status: 2, stderr: expect.stringContaining("known.txt:2: no reason") });
  });
});
