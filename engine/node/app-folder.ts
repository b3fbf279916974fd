import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Size } from "../../layout/shapes.ts";
import { describeFailure, readText } from "../../platform/disk.ts";
import { filesUnder } from "../../platform/find-file.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { oneLine } from "../../protocol/robot/write-answers.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import { type Manifest, readManifest } from "../app/manifest.ts";
import type { AppFolder } from "../base/adapters.ts";
import type { AppScript, ScriptGame } from "../script/script.ts";

/** Files are listed this many folders down, so that an app in a large project does not list all of it. */
const MAX_FOLDER_DEPTH = 3;

export class DiskAppFolder implements AppFolder {
  readonly manifestPath: string;
  readonly pictures: PictureFiles;
  #files: readonly string[] | undefined;

  constructor(readonly path: string) {
    this.manifestPath = join(path, "app.json");
    this.pictures = new PictureFiles({ folders: [path] });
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
    this.#files ??= filesUnder(this.path, MAX_FOLDER_DEPTH);
    return this.#files;
  }

  forget(): void {
    this.#files = undefined;
    this.pictures.forget();
  }

  readText(path: string): string {
    return readText(resolve(this.path, path));
  }

  pictureSize(path: string): Size | undefined {
    return this.pictures.find(path).size;
  }
}
