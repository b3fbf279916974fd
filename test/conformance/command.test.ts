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
      "wire/worked-example",
      "layout/aspect-ratio",
    ]);
    expect(await listed("wire")).toEqual(await listed("--filter", "wire/**"));
  });

  it("goes by origin and section, and leaves out what is excluded", async () => {
    expect(await listed("--section", "9")).toEqual(await listed("--section", "example"));
    expect(await listed("--section", "2")).toEqual(expect.arrayContaining(await listed("--section", "2.1")));
    expect(
      await listed("wire", "--origin", "document", "--section", "1", "--exclude", "process", "--exclude", "**/q*"),
    ).toEqual(["wire/cr-before-lf-is-dropped", "wire/pipelined-requests-are-answered-in-order"]);
    const folder = folderWith({ "mine.txt": `#@ origin: proposal\n${GOOD}`, "other.txt": GOOD });
    expect(await listed(folder, "--origin", "proposal")).toEqual([expect.stringMatching(/mine$/)]);
  });

  it("puts the wire cases first, and sums up by group", async () => {
    const { stdout } = await conformance("ui-preview", "layout/aspect-ratio", "wire/worked-example", "-j", "1");
    expect(stdout).toBe(
      "[1/2] ok   wire/worked-example\n[2/2] ok   layout/aspect-ratio\n\n" +
        "wire    1 passed, 0 failed\nlayout  1 passed, 0 failed\n\n2 passed, 0 failed\n",
    );
  });

  it("shows what they cover, and what they do not", async () => {
    const { stdout } = await conformance("ui-preview", "--coverage", "wire/worked-example");
    expect(stdout).toContain("1 Transport: no case\n");
    expect(stdout).toContain(
      "9 Example: 1 case, 1 from the document\n  wire/worked-example (spec; document) The worked",
    );
    expect((await conformance("--coverage")).stdout).toMatch(/^ui-preview: \d+ cases[\s\S]*^robot: \d+ cases/m);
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
    [["--section", "4", "--section", "Evnts"], "no case is about --section Evnts; the cases cite 1 Transport"],
    [["--origin", "doc"], "Expected one of document, source"],
    [["--update-known-failures"], "needs --known-failures FILE"],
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
    ["{good,bad} # some", 0, "known failure: some", "1 passed, 0 failed, 1 skipped"],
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

  it("have a stale glob only once all its cases have been played and pass", async () => {
    const folder = folderWith({ "x/a.txt": GOOD, "x/b.txt": GOOD, known: "x/* # not yet" });
    const args = ["ui-preview", folder, "--known-failures", join(folder, "known")];
    expect((await conformance(...args, "--shard", "1/2")).status).toBe(0);
    expect(await conformance(...args)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("all 2 of its cases pass"),
    });
  });

  it("are brought up to date, keeping comments, reasons and the lines about cases that were not played", async () => {
    const list = "# mine\r\nold # still\r\ngood # mended\r\ngone # renamed\r\nunplayed # later\r\n";
    const cases = { "old.txt": BAD, "good.txt": GOOD, "unplayed.txt": GOOD, "new (1) #[a].txt": BAD };
    const folder = folderWith({ ...cases, known: list });
    const args = ["ui-preview", folder, "--exclude", "unplayed", "--known-failures", join(folder, "known")];
    expect(await conformance(...args, "--update-known-failures")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("1 added, 2 removed"),
    });
    expect(readFileSync(join(folder, "known"), "utf8")).toMatch(
      /^# mine\r\nold # still\r\nunplayed # later\r\n.*new.* # expected the terminal line: ok goodbye\r\n$/,
    );
    expect(await conformance(...args)).toMatchObject({ status: 0, closing: "1 passed, 0 failed, 2 skipped" });
  });

  it("keep a line that another shard adds during the run", async () => {
    const otherShard = `import { writeFileSync } from "node:fs";
      export default () => writeFileSync(new URL("known", import.meta.url), "theirs # new\\ngood # mended\\n");`;
    const folder = folderWith({ "good.txt": GOOD, known: "good # mended\n", "other.mjs": otherShard });
    const [list, plugin] = [join(folder, "known"), join(folder, "other.mjs")];
    await conformance("ui-preview", folder, "--plugin", plugin, "--known-failures", list, "--update-known-failures");
    expect(readFileSync(list, "utf8")).toBe("theirs # new\n");
  });

  it("can be started from nothing", async () => {
    const folder = folderWith({ "bad.txt": BAD });
    const args = ["ui-preview", folder, "--known-failures", join(folder, "known.txt")];
    await conformance(...args, "--update-known-failures");
    expect(await conformance(...args)).toMatchObject({ status: 0, closing: "0 passed, 0 failed, 1 skipped" });
  });

  it("need a reason", async () => {
    expect(await run("\nbad")).toMatchObject({ status: 2, stderr: expect.stringContaining("known.txt:2: no reason") });
  });
});

describe("a Robot case that waits for a line", () => {
  const played = (line) => {
    const text = `> app.echo TEXT=hi\n${line}`;
    return conformance("robot", folderWith({ "a.txt": text }), "--timeout", line.includes("never") ? "2" : "30");
  };

  it("passes where one that looks once does not", async () => {
    expect([(await played("<wait serial: 15")).status, (await played("< serial: 15")).status]).toEqual([0, 1]);
  });

  it("shows the last answer when the time is up", async () => {
    expect((await played("<wait serial: never")).stdout).toMatch(/time limit, the line: serial: never[\s\S]*text: hi/);
  });
});
