import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { HostProcess } from "../../client/preview/host-process.ts";
import { GameFiles } from "../../client/robot/game-files.ts";
import type * as Library from "../../index.ts";
import { packagePath } from "../../platform/package-path.ts";
import { ProcessTree } from "../../platform/process-tree.ts";

/** The built command. */
export const UNDERSTUDY = [process.execPath, packagePath("dist/understudy.js")];
const PATIENT = { timeoutMs: 120_000 };

/** The built library. */
export const library = (): Promise<typeof Library> => import(pathToFileURL(packagePath("dist/index.js")).href);

/** Runs the built command to its end, and gives its stdout. */
export async function understudy(args: readonly string[], cwd: string): Promise<string> {
  const [node = "", ...start] = UNDERSTUDY;
  return (await promisify(execFile)(node, [...start, ...args], { cwd, maxBuffer: 1 << 28 })).stdout;
}

/** A request line; text is quoted, and anything else is JSON. */
export function request(name: string, ...args: unknown[]): string {
  return [name, ...args.map((arg) => JSON.stringify(arg))].join(" ");
}

/** Our ui-preview host, on stdio. */
export class PreviewSubject {
  readonly #host: HostProcess;

  constructor(flags: readonly string[] = []) {
    this.#host = new HostProcess([...UNDERSTUDY, "ui-preview", ...flags], PATIENT);
  }

  get pid(): number {
    return this.#host.pid;
  }

  /** Pipelines the requests, and gives the last one's reply. Each must succeed with no error event. */
  async send(lines: readonly string[]): Promise<string[]> {
    const replies = await Promise.all(lines.map((line) => this.#host.send(line)));
    for (const reply of replies)
      assert.ok(reply.at(-1) === "ok" && !reply.at(-2)?.startsWith("err "), reply.slice(-2).join("\n"));
    return replies.at(-1) ?? [];
  }

  async close(): Promise<void> {
    await this.#host.close();
  }
}

export type Files = Readonly<Record<string, string>>;

export function scratchFolder(files: Files): string {
  const folder = mkdtempSync(join(tmpdir(), "understudy-bench-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}

/** An app of one scene, `Main`, in a 1920 by 1080 window. */
export function appOf(xml: string, lss: string, model: object = {}): Files {
  const manifest = { windows: [{ name: "Main", width: 1920, height: 1080, scenes: [{ name: "Main", model }] }] };
  return { "app.json": JSON.stringify(manifest), "Main.xml": xml, "Main.lss": lss };
}

/** A batch of requests, each a command and its parameter lines. */
export function batch(requests: readonly (readonly string[])[]): string {
  return `${requests.map(([command, ...lines], id) => [`ID: ${id}`, `CMD: ${command}`, ...lines].join("\n")).join("\n---\n")}\n===\n`;
}

/** Our engine, through the two files. */
export class RobotSubject {
  readonly #files: GameFiles;
  readonly #engine: ProcessTree;

  private constructor(
    readonly folder: string,
    engine: ProcessTree,
  ) {
    this.#engine = engine;
    this.#files = new GameFiles(folder);
  }

  static async start(app: Files, flags: readonly string[] = ["--clock", "fast"]): Promise<RobotSubject> {
    const folder = scratchFolder(app);
    const subject = new RobotSubject(
      folder,
      new ProcessTree([...UNDERSTUDY, "robot", folder, "--dir", folder, ...flags]),
    );
    await subject.send(batch([["input.mode", "MODE: virtual"]]));
    while (flags.includes("--inspect") && !subject.inspectorAddress) await once(subject.#engine.child.stderr, "data");
    return subject;
  }

  get pid(): number {
    return this.#engine.child.pid ?? 0;
  }

  get inspectorAddress(): string | undefined {
    return /http:\S+/.exec(this.#engine.stderrTail)?.[0];
  }

  async send(text: string): Promise<string> {
    // This client has the folder to itself, so it needs no lock.
    this.#files.post(text);
    const answers = await this.#files.receive(PATIENT);
    assert.doesNotMatch(answers, /^STATUS: ERROR/m);
    return answers;
  }

  async close(): Promise<void> {
    this.#files.close();
    this.#engine.kill();
    await this.#engine.ended;
    removeFolder(this.folder);
  }
}

export function assertFullScreenPng(png: Buffer): void {
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [1920, 1080]);
}
