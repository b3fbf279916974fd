import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Size } from "../../layout/shapes.ts";
import { describeFailure, readBytes, readText } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { oneLine } from "../../protocol/robot/write-answers.ts";
import { pictureSize } from "../../render/node/pictures.ts";
import type { AppFolder } from "../adapters.ts";
import { type Manifest, readManifest } from "../app/manifest.ts";
import type { AppScript, ScriptGame } from "../app/script.ts";

/** Pictures are looked for this many folders down, so that an app in a large project does not list all of it. */
const MAX_FOLDER_DEPTH = 3;

export class DiskAppFolder implements AppFolder {
  readonly manifestPath: string;
  private readonly sizes = new Map<string, Size | undefined>();
  private files: readonly string[] | undefined;

  constructor(readonly path: string) {
    this.manifestPath = join(path, "app.json");
  }

  readManifest(): Manifest {
    const text = readText(this.manifestPath);
    try {
      return readManifest(text);
    } catch (cause) {
      throw new SetupError(`${this.manifestPath}: ${oneLine(messageOf(cause))}`, { cause });
    }
  }

  async runScript(file: string, game: ScriptGame): Promise<void> {
    const path = resolve(this.path, file);
    try {
      statSync(path);
      const { default: script }: { default?: AppScript } = await import(pathToFileURL(path).href);
      if (typeof script !== "function") throw new Error("it needs `export default function (game) { … }`");
      await script(game);
    } catch (cause) {
      throw new SetupError(`${this.manifestPath}: script: cannot run ${path}: ${describeFailure(cause)}`, { cause });
    }
  }

  list(): readonly string[] {
    this.files ??= this.listFrom("", MAX_FOLDER_DEPTH).sort();
    return this.files;
  }

  forget(): void {
    this.files = undefined;
    this.sizes.clear();
  }

  readText(path: string): string {
    return readText(resolve(this.path, path));
  }

  readPicture(path: string): Uint8Array {
    return readBytes(resolve(this.path, path));
  }

  pictureSize(path: string): Size | undefined {
    if (!this.sizes.has(path) && this.list().includes(path)) this.sizes.set(path, this.measure(path));
    return this.sizes.get(path);
  }

  private measure(path: string): Size | undefined {
    try {
      return pictureSize(this.readPicture(path));
    } catch {
      // The painter says what is wrong with it, if it is ever drawn.
      return undefined;
    }
  }

  private listFrom(prefix: string, depth: number): string[] {
    return readdirSync(join(this.path, prefix), { withFileTypes: true }).flatMap((entry) => {
      if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
      if (!entry.isDirectory()) return prefix + entry.name;
      return depth > 0 ? this.listFrom(`${prefix}${entry.name}/`, depth - 1) : [];
    });
  }
}
