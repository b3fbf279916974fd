import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { LUDIC_UI_PREVIEW, scratchFolder, understudy } from "../support/bins.ts";
import { request } from "../support/host.ts";

const PILL = [
  "hello",
  request("load", "Pill", '<row class="pill"><p>{label}</p></row>', ".pill { background: #203040; }"),
  'model "Pill" {"label": "Food"}',
  "show Pill",
  "frame 0",
];
const LONG_LIST = [request("load", "A", '<div><each in="{range(20000)}"><p>Row {item}</p></each></div>', ""), "show A"];

const start = () => spawn(process.execPath, [LUDIC_UI_PREVIEW]);

describe("the host on stdio", () => {
  it("runs the protocol's closing example with default settings, from either bin", () => {
    const input = `${PILL.join("\n")}\n`;
    const expected =
      'ok ui-preview 1 "" ""\nok\nok\nok\nframe 0\nrect 0 0 1920 1080 #203040 1\ntext 0 0 16 32 #eeeeee 1 "Food"\nend\nok\n';
    expect(understudy(["ui-preview"], { input })).toMatchObject({ status: 0, stdout: expected, stderr: "" });
    expect(spawnSync(process.execPath, [LUDIC_UI_PREVIEW], { input, encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: expected,
    });
  });

  it("takes its dialect from the environment, and from a flag before that", () => {
    const options = { input: PILL.join("\n"), env: { ...process.env, UNDERSTUDY_DIALECT: "engine" } };
    expect(understudy(["ui-preview"], options).stdout).toContain("rect 0 0 32 20 #203040 1");
    expect(understudy(["ui-preview", "--dialect", "spec"], options).stdout).toContain("rect 0 0 1920 1080 #203040 1");
    expect(understudy(["ui-preview", "--dialect", "real"])).toMatchObject({ status: 2, stdout: "" });
  });

  it("loses nothing of large pipelined frames before `quit` when its reader is slow, and ends with stdin still open", async () => {
    const host = start();
    const exited = once(host, "exit");
    host.stdin.write(`${[...LONG_LIST, "frame", "frame", "quit", "hello"].join("\n")}\n`);
    await sleep(500);
    const output = await text(host.stdout);
    expect(output.match(/^text /gm)).toHaveLength(40_000);
    expect(output.endsWith('"Row 19999"\nend\nok\nok\n')).toBe(true);
    expect(await exited).toEqual([0, null]);
  });

  it("says so and stops when nobody reads its replies any more", async () => {
    const host = start();
    const exited = once(host, "exit");
    host.stdout.destroy();
    host.stdin.write("hello\n");
    expect(await text(host.stderr)).toMatch(/^understudy: cannot write a reply to stdout: /);
    expect(await exited).toEqual([2, null]);
  });

  it("reads a BOM, CRLF and a last line with no line feed", () => {
    expect(understudy(["ui-preview"], { input: "\uFEFFhello\r\n\r\nreset" }).stdout).toBe(
      'ok ui-preview 1 "" ""\nok\nok\n',
    );
  });

  it("measures with --font, and carries on without one that it cannot read", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "font.json"), '\uFEFF{\r\n"adv": [0.25]\r\n}');
    const input = PILL.join("\n");
    const { stdout } = understudy(["ui-preview", "--font", ".", "--no-default-font"], { cwd, input });
    expect(stdout).toContain('ok ui-preview 1 "." ""');
    expect(stdout).toContain('text 0 0 16 16 #eeeeee 1 "Food"');
    expect(understudy(["ui-preview", "--font", "gone"], { cwd, input: "hello" })).toMatchObject({
      status: 0,
      stdout: 'ok ui-preview 1 "" ""\n',
      stderr: 'ui-preview: no font.json with "adv" in gone\n',
    });
  });

  it("names the arguments that it ignores", () => {
    expect(understudy(["ui-preview", "--dialet", "engine"], { input: "" })).toMatchObject({
      status: 0,
      stderr: "ui-preview: ignoring --dialet engine\n",
    });
  });
});
