import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { describeFailure, readText } from "../../platform/disk.ts";
import { checkOutput, PNG_OUTPUT } from "../../platform/outputs.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { messageOf, Refusal } from "../../protocol/refusal.ts";
import type { WorkingFiles } from "../base/adapters.ts";

const SCREENSHOTS = "Screenshots";
const PICTURE_NAME = /\.(png|jpe?g|bmp|tga)$/i;

export function workingFiles(folder: string): WorkingFiles {
  return {
    readText(path) {
      try {
        return readText(resolve(folder, path));
      } catch (cause) {
        throw new Refusal(messageOf(cause), { cause });
      }
    },
    write(path, bytes) {
      try {
        const target = resolve(folder, path);
        // Opening a pipe that nobody reads would block for ever.
        if (statSync(target, { throwIfNoEntry: false })?.isFIFO()) throw new Error("it is a pipe");
        // A client may replace any picture, as on the real engine, but a slip must not destroy a template or a script.
        if (!PICTURE_NAME.test(path)) checkOutput(target, PNG_OUTPUT);
        writeFileSync(target, bytes);
      } catch (cause) {
        const reason = describeFailure(cause instanceof SetupError ? cause.cause : cause);
        throw new Refusal(`cannot write ${path}: ${reason}`, { cause });
      }
    },
  };
}

/** Saves pictures as `Screenshots/0001.png` and so on, passing over the numbers that are taken. */
export function screenshotKeeper(folder: string): (png: Uint8Array) => string {
  let number = 0;
  return (png) => {
    let path: string;
    do path = `${SCREENSHOTS}/${String(++number).padStart(4, "0")}.png`;
    while (existsSync(resolve(folder, path)));
    try {
      mkdirSync(resolve(folder, SCREENSHOTS), { recursive: true });
    } catch (cause) {
      throw new Refusal(`cannot make the folder ${SCREENSHOTS}: ${describeFailure(cause)}`, { cause });
    }
    workingFiles(folder).write(path, png);
    return path;
  };
}
