import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Size } from "../../layout/shapes.ts";
import { readText } from "../../platform/disk.ts";
import { filesUnder } from "../../platform/find-file.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { oneLine } from "../../protocol/robot/write-answers.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import { type Manifest, readManifest } from "../app/manifest.ts";
import type { AppFolder } from "../base/adapters.ts";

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

  has(path: string): boolean {
    return existsSync(resolve(this.path, path));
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
