import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { describe, expect, it } from "vitest";
import { recordExchanges, startRecording } from "../../conformance/suite/preview/record.ts";
import { writerOf } from "../../kit/serve/stdio.ts";
import { packagePath } from "../../platform/package-path.ts";
import { scratchFolder, UNDERSTUDY, understudy } from "../support/bins.ts";
import { folderWith } from "../support/command.ts";
import { conformance, nodeRunning } from "./support/cli.ts";

const host = (dialect) => `node "${UNDERSTUDY}" ui-preview --dialect ${dialect}`;
const streams = (stdin, stdout = new PassThrough()) => ({ stdin, stdout: writerOf(stdout), stderr: async () => {} });
const ALWAYS_OK = "while read -r line; do echo ok; done";
const REQUESTS = 'load A "<row bg=\'red\'>é</row>" ""\r\nshow A\n\nframe 1\nnonsense\nquit\nhello\n';

describe("recording", () => {
  it("gives the studio the host's own bytes, and saves a case that only such a host passes", async () => {
    const file = join(scratchFolder(), "session.txt");
    const recorded = understudy(["conformance", "record", "--target", host("engine"), "-o", file], { input: REQUESTS });
    expect(recorded.status).toBe(0);
    expect(recorded.stdout).toBe(understudy(["ui-preview", "--dialect", "engine"], { input: REQUESTS }).stdout);
    expect((await conformance("ui-preview", "--dialect", "engine", file)).status).toBe(0);
    expect((await conformance("ui-preview", "--dialect", "spec", file)).stdout).toContain("rect 0 0 8 20 #ff0000 1");
  });

  it("never replaces an earlier recording", () => {
    const folder = folderWith({ "s.txt": "precious", "s-2.txt": "too" });
    expect(startRecording(join(folder, "s.txt"))).toBe(join(folder, "s-3.txt"));
    expect(readFileSync(join(folder, "s.txt"), "utf8")).toBe("precious");
    expect(() => startRecording(join(folder, "no/such.txt"))).toThrow("cannot write");
  });

  it("keeps what came before a crash, and the request that caused it", async () => {
    const file = startRecording(join(scratchFolder(), "s.txt"));
    const fragile = nodeRunning(
      'process.stdin.on("data", (d) => /boom/.test(d) ? process.exit(7) : console.log("ok"))',
    );
    const result = await recordExchanges(fragile, file, streams([Buffer.from("a\nboom\nb\n")]));
    expect(result).toEqual({ status: 7, failure: expect.stringContaining("exited with status 7") });
    expect(readFileSync(file, "utf8")).toMatch(/> a\n#@ nothing else\n<= ok\n\n> boom\n# The host gave no reply.\n$/);
  });

  it("stops with a message when the recording can no longer be written", async () => {
    const file = join(scratchFolder(), "gone/s.txt");
    const recording = recordExchanges(ALWAYS_OK, file, streams([Buffer.from("a\n")]));
    await expect(recording).rejects.toThrow(`cannot write ${file}: no such file`);
  });

  it("ends when the studio stops reading", async () => {
    const input = new PassThrough();
    const closed = new Writable({ write: (_text, _encoding, done) => done(new Error("EPIPE")) });
    input.write("a\n");
    const file = startRecording(join(scratchFolder(), "s.txt"));
    expect(await recordExchanges(ALWAYS_OK, file, streams(input, closed))).toEqual({ status: 0, failure: undefined });
  });

  it("says why a host ended before it was asked anything", async () => {
    const file = startRecording(join(scratchFolder(), "s.txt"));
    const result = await recordExchanges("echo no licence >&2; exit 3", file, streams(new PassThrough()));
    expect(result.failure).toBe("the target exited with status 3\nno licence");
  });
});

describe("comparing", () => {
  it("prints only the lines that differ, whatever the case expects", async () => {
    const folder = folderWith({
      "root.txt": '> load A "<row bg=\'red\'>x</row>" ""\n> show A\n> frame\n< never looked at\n> frame 1s',
      "same.txt": "> hello",
    });
    const { status, stdout, closing } = await conformance("compare", "--target", host("engine"), folder);
    expect([status, closing]).toEqual([1, "1 alike, 1 different"]);
    expect(stdout).toContain("root.txt:3\n> frame\n- rect 0 0 8 20 #ff0000 1\n+ rect 0 0 1920 1080 #ff0000 1\n\n");
    expect(stdout).toMatch(/root.txt:5\n> frame 1s\n- frame 1\n[\s\S]*- ok\n\+ fail /);
  });

  it("groups differences by cause, and leaves out what the real host is known to hang on", async () => {
    const reworded = `${host("engine")} | sed -u 's/^fail .*/fail "no"/; s/#eeeeee/#dddddd/'`;
    const json = join(scratchFolder(), "report.json");
    const filters = ["stray-selector", "wire/template-errors", "wire/pipelined", "no-font-measures"];
    const args = ["--dialect", "engine", "--json", json, ...filters.flatMap((text) => ["--filter", text])];
    const { stdout, closing } = await conformance("compare", "--target", reworded, ...args, "--exclude", "no-font");
    expect(closing).toBe("0 alike, 2 different");
    expect(stdout.match(/^== .*/gm)).toEqual([
      '== the <why> of "fail" lines (3 times, in 2 cases)',
      "== the colour #dddddd for #eeeeee (2 times, in 1 case)",
    ]);
    const report = JSON.parse(readFileSync(json, "utf8"));
    expect(report).toMatchObject({ different: 2, leftOut: ["repairs/stray-selector-characters"] });
    expect(report.causes[0].differences).toHaveLength(3);
  });

  it("blames a font that only one host started with, as does a failed case", async () => {
    const target = `${host("spec")} --font "${packagePath("conformance/cases/ui-preview/requests/narrow-font")}"`;
    const args = ["--target", target, "requests/no-font-measures-half-an-em"];
    expect((await conformance("compare", ...args)).stdout).toContain("== only the first host started with a font");
    expect((await conformance("ui-preview", ...args)).stdout).toMatch(/hint: .*narrow-font.*--no-default-font/);
  });

  it("passes for hosts that agree, and not for two that are both dead", async () => {
    const compared = (target) => conformance("compare", "--target", target, "--against", target, "wire/worked-example");
    expect(await compared(host("spec"))).toMatchObject({ status: 0, closing: "1 alike, 0 different" });
    expect(await compared("exit 1")).toMatchObject({ status: 1, stdout: expect.stringContaining("(no reply:") });
  });
});
