import { isAbsolute, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf } from "../../protocol/refusal.ts";

/** A line of a plug-in's source. */
export interface PluginPlace {
  readonly file: string;
  readonly line: number;
}

const STACK_FRAME = /^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):\d+\)?$/gm;

function placesIn(stack = ""): PluginPlace[] {
  return Array.from(stack.matchAll(STACK_FRAME), ([, file = "", line]) => ({
    file: file.startsWith("file:") ? fileURLToPath(file) : file,
    line: Number(line),
  }));
}

/** The line that called the function which is now running. */
export function callerOf(running: (...args: never[]) => unknown): PluginPlace {
  const trace: { stack?: string } = {};
  Error.captureStackTrace(trace, running);
  return placesIn(trace.stack)[0] ?? { file: "", line: 0 };
}

/** Says what went wrong, at the line of the plug-in's file that threw it, or else at the line given. */
export function blame(place: PluginPlace, error: unknown): string {
  const thrownAt = error instanceof Error ? placesIn(error.stack).find(({ file }) => file === place.file) : undefined;
  const { file, line } = thrownAt ?? place;
  return `plug-in ${shortPath(file)}${line > 0 ? `:${line}` : ""}: ${messageOf(error)}`;
}

function shortPath(file: string): string {
  const path = isAbsolute(file) ? relative(".", file) : file;
  return path.startsWith("..") ? file : path;
}
