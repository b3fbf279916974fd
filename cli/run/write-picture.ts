import { join } from "node:path";
import { readBytes } from "../../platform/disk.ts";
import { isFolder } from "../../platform/find-file.ts";
import { checkOutput, PNG_OUTPUT, writeOutput } from "../../platform/outputs.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { readGameFont } from "../../render/node/game-font.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import type { PictureOptions } from "../picture-options.ts";

/** Finds pictures and atlas sheets as the flags say. `inputFolder` holds the file that is being drawn. */
export function picturesFor(options: PictureOptions, inputFolder: string): PictureFiles {
  if (options.pictures !== undefined && !isFolder(options.pictures)) {
    throw new SetupError(`--pictures ${options.pictures}: there is no such folder`);
  }
  for (const sheet of options.atlas?.values() ?? []) readBytes(sheet);
  const folders = options.pictures === undefined ? [inputFolder, "."] : [options.pictures];
  return new PictureFiles({ folders, atlases: options.atlas });
}

/** Paints a draw list into the output file. A picture that is missing is named on stderr and drawn as a placeholder. */
export function writePicture(
  ops: readonly DrawOp[],
  options: PictureOptions,
  pictures: PictureFiles,
  input: string,
): void {
  const raster = createCanvasRaster({
    pictures,
    onMissingPicture(source, reason) {
      process.stderr.write(`understudy: drew a placeholder for ${JSON.stringify(source)}: ${reason}\n`);
    },
    gameFont: options.font === undefined ? undefined : readGameFont(options.font),
  });
  const png = raster.png({ ops, ...options.viewport, scaleX: 1, scaleY: 1, background: options.background });
  const named = ops.flatMap((op) =>
    "source" in op ? (pictures.locate(op.source, "cell" in op && op.cell !== undefined ? "atlas" : "path") ?? []) : [],
  );
  const sheets = [...(options.atlas?.values() ?? []), ...(options.font ? [join(options.font, "font.png")] : [])];
  checkOutput(options.output, PNG_OUTPUT, [input, ...named, ...sheets]);
  writeOutput(options.output, png);
}
