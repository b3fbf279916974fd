import { realpathSync, statSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { describeFailure } from "../../platform/disk.ts";
import { packagePath } from "../../platform/package-path.ts";
import { syntaxMistakeIn } from "../../platform/syntax-check.ts";
import type { AppScript, ScriptGame } from "../script/script.ts";

const STACK_FRAME = /^\s+at (?:.*? \(|async )?((?:file:|\/|[a-z]:\\).*?)(?:\?.*?)?:(\d+):(\d+)\)?$/gim;

/** Understudy's own code, as it is installed and as its tests run it. */
const OWN_FOLDERS = ["dist", "engine", "kit", "layout", "protocol"].map((folder) => packagePath(folder) + sep);

/** The innermost frame of an error's stack that is in the user's own code. */
function userFrameOf(error: unknown): { file: string; position: string } | undefined {
  for (const [, url = "", line, column] of (error instanceof Error ? (error.stack ?? "") : "").matchAll(STACK_FRAME)) {
    const file = url.startsWith("file:") ? fileURLToPath(url) : resolve(url);
    const isOthers = OWN_FOLDERS.some((folder) => file.startsWith(folder)) || file.includes(`${sep}node_modules${sep}`);
    if (!isOthers) return { file, position: `${line}:${column}` };
  }
  return undefined;
}

/** Runs an app's script, and tells which errors are the script's and where they were thrown. */
export class ScriptFile {
  /** Stacks name files by their real paths. */
  readonly #folder: string;

  constructor(
    folder: string,
    readonly name: string | undefined,
  ) {
    this.#folder = realpathSync(folder) + sep;
  }

  /** `file:line:column`, or only the script's name for a thrown value that has no stack. */
  readonly placeOf = (error: unknown): string | undefined => {
    const frame = userFrameOf(error);
    if (!frame) return this.name;
    return `${frame.file.startsWith(this.#folder) ? relative(this.#folder, frame.file) : frame.file}:${frame.position}`;
  };

  /** Throws an error whose message names the place of the mistake. */
  async run(game: ScriptGame): Promise<void> {
    if (!this.name) return;
    const path = resolve(this.#folder, this.name);
    try {
      statSync(path);
      const { default: script }: { default?: AppScript } = await import(pathToFileURL(path).href);
      if (typeof script !== "function") throw new Error("it needs `export default function (game) { … }`");
      await script(game);
    } catch (cause) {
      const mistake = cause instanceof SyntaxError ? syntaxMistakeIn(path) : undefined;
      const place = mistake
        ? `${this.name}:${mistake.line}:${mistake.column}`
        : userFrameOf(cause)?.file.startsWith(this.#folder)
          ? this.placeOf(cause)
          : path;
      throw new Error(`cannot run ${place}: ${describeFailure(cause)}`, { cause });
    }
  }

  /**
   * Keeps what the script's own timers and promises throw from ending the process, until the returned function is called.
   * Any other uncaught error takes its usual course, since a monitor does not count as handling one.
   */
  catchUncaught(report: (error: unknown) => void): () => void {
    const monitor = (error: unknown) => {
      const file = userFrameOf(error)?.file;
      const isScripts = error instanceof Error ? file?.startsWith(this.#folder) && file !== process.argv[1] : true;
      if (!isScripts) return;
      process.once("uncaughtException", () => report(error));
    };
    process.setMaxListeners(process.getMaxListeners() + 1).on("uncaughtExceptionMonitor", monitor);
    return () => void process.off("uncaughtExceptionMonitor", monitor).setMaxListeners(process.getMaxListeners() - 1);
  }
}
