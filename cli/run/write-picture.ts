import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readBytes } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { readGameFont } from "../../render/node/game-font.ts";
import type { PictureSource } from "../../render/node/pictures.ts";
import type { PictureOptions } from "../picture-options.ts";
import { writeOutput } from "./write-output.ts";

/** Finds pictures and atlas sheets as the flags say. `inputFolder` holds the file that is being drawn. */
export function pictureReader(options: PictureOptions, inputFolder: string): PictureSource["readPicture"] {
  if (options.pictures !== undefined && !existsSync(options.pictures)) {
    throw new SetupError(`--pictures ${options.pictures}: there is no such folder`);
  }
  const folders = options.pictures === undefined ? [inputFolder, "."] : [options.pictures];
  const sheets = new Map([...(options.atlas ?? [])].map(([name, file]) => [name, readBytes(file)]));
  const readFirst = (names: string[]): Uint8Array | undefined => {
    const path = folders.flatMap((folder) => names.map((name) => resolve(folder, name))).find(existsSync);
    return path === undefined ? undefined : readBytes(path);
  };
  return (source, kind) => {
    if (kind === "atlas") return sheets.get(source) ?? readFirst([`${source}.png`, source]);
    // A game made on Windows writes backslashes, and a path from the game's root may start with a slash.
    return readFirst([source, `./${source.replaceAll("\\", "/")}`]);
  };
}

/** Paints a draw list into the output file. A picture that is missing is named on stderr and drawn as a placeholder. */
export function writePicture(ops: readonly DrawOp[], options: PictureOptions, inputFolder: string): void {
  const raster = createCanvasRaster({
    readPicture: pictureReader(options, inputFolder),
    onMissingPicture(source, reason) {
      process.stderr.write(`understudy: drew a placeholder for ${JSON.stringify(source)}: ${reason}\n`);
    },
    gameFont: options.font === undefined ? undefined : readGameFont(options.font),
  });
  const png = raster.png({ ops, ...options.viewport, scaleX: 1, scaleY: 1, background: options.background });
  writeOutput(options.output, png);
}
