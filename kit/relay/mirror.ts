import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join, resolve } from "node:path";
import { readBytes } from "../../platform/disk.ts";
import { LineCutter } from "../../platform/lines.ts";
import { checkOutput, PNG_OUTPUT, writeOutput } from "../../platform/outputs.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { LOG_FILE } from "../../protocol/robot/file-names.ts";
import type { Reply } from "../chain/chain.ts";
import { answersIn } from "../chain/robot-calls.ts";

// A client looks in its own folder for two more things that the game writes in the game's: screenshots and the log.

/** Copies each picture that the reply says was saved under a relative path. */
export function copyScreenshots(reply: Reply, from: string, to: string, onProblem: (message: string) => void): void {
  if (!reply.text.includes("pixelRect: ")) return;
  for (const { lines } of answersIn(reply.text)) {
    const file = lines.some((line) => line.startsWith("pixelRect: ")) && /^file: (.+)$/.exec(lines[0] ?? "")?.[1];
    if (!file || resolve(from, file) === resolve(to, file)) continue;
    try {
      checkOutput(resolve(to, file), PNG_OUTPUT);
      writeOutput(resolve(to, file), readBytes(resolve(from, file)));
    } catch (error) {
      onProblem(`the game's screenshot stays in its own folder: ${messageOf(error)}`);
    }
  }
}

const LOG_POLL_MS = 100;
const LOG_CHUNK_BYTES = 1024 * 1024;

/** Passes on the lines of a game's `game.log`, those that it already has and then each new one. */
export class LogFollower {
  readonly #path: string;
  readonly #onLine: (line: string) => void;
  readonly #cutter = new LineCutter(LOG_CHUNK_BYTES);
  readonly #timer = setInterval(() => this.#readOn(), LOG_POLL_MS).unref();
  #position = 0;

  constructor(dir: string, onLine: (line: string) => void) {
    this.#path = join(dir, LOG_FILE);
    this.#onLine = onLine;
    this.#readOn();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#readOn();
  }

  #readOn(): void {
    for (const line of this.#cutter.push(this.#readChunk())) if (line) this.#onLine(line.toString().trimEnd());
  }

  #readChunk(): Buffer {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.#path, "r");
      const { size } = fstatSync(descriptor);
      if (size < this.#position) this.#position = 0;
      const chunk = Buffer.alloc(Math.min(size - this.#position, LOG_CHUNK_BYTES));
      const length = readSync(descriptor, chunk, { position: this.#position });
      this.#position += length;
      return chunk.subarray(0, length);
    } catch {
      // A game need not keep a log, and on Windows it may hold the file for a moment.
      return Buffer.alloc(0);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}
