import { join } from "node:path";
import { excerpt } from "../../client/errors.ts";
import type { Size } from "../../layout/shapes.ts";
import { readBytes } from "../../platform/disk.ts";
import { isFolder } from "../../platform/find-file.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import { bundledFont } from "../../render/node/bundled-font.ts";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { readGameFont } from "../../render/node/game-font.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import type { Painters, Typeface } from "../../render/paint/easel.ts";
import { foldersAbove } from "../check/component-files.ts";
import type { PluginOptions } from "../plugins/sources.ts";

export interface PaintOptions extends PluginOptions {
  /** The picture's size in pixels. Default: 1920x1080. */
  readonly viewport?: Size | undefined;
  /** The colour underneath, as 0xrrggbb. Default: black. */
  readonly background?: number | undefined;
  /** The folder where picture paths start. Default: beside the input, the working directory, then above the input. */
  readonly pictures?: string | undefined;
  /** The file of each atlas's sheet, by the atlas's name. Default: the picture `NAME.png`. */
  readonly atlas?: Readonly<Record<string, string>> | undefined;
  /** A folder with a game's `font.json` and `font.png`. Default: the bundled Noto Sans. */
  readonly font?: string | undefined;
}

export interface Painting {
  readonly png: Uint8Array;
  /** One line for each mistake that was met. The picture is painted all the same. */
  readonly mistakes: readonly string[];
  /** What was decided for the caller, who may want it otherwise. */
  readonly notes?: readonly string[];
  /** The picture files that it was painted from. */
  readonly inputs: readonly string[];
}

export const DEFAULT_VIEWPORT: Size = { width: 1920, height: 1080 };

/** Finds pictures and atlas sheets as the options say. `inputFolder` holds the file that is being drawn, and a game's root may be any folder above it. */
export function picturesFor({ pictures, atlas = {} }: PaintOptions, inputFolder: string): PictureFiles {
  if (pictures !== undefined && !isFolder(pictures))
    throw new SetupError(`--pictures ${pictures}: there is no such folder`);
  for (const sheet of Object.values(atlas)) readBytes(sheet);
  const folders = pictures === undefined ? [inputFolder, ".", ...foldersAbove(inputFolder)] : [pictures];
  return new PictureFiles({ folders, atlases: new Map(Object.entries(atlas)) });
}

export function paint(
  ops: readonly DrawOp[],
  options: PaintOptions,
  pictures: PictureFiles,
  { typeface, painters }: { readonly typeface?: Typeface | undefined; readonly painters?: Painters | undefined } = {},
): Painting {
  const { viewport = DEFAULT_VIEWPORT, background = 0, atlas = {}, font } = options;
  const unpainted = new Set(ops.flatMap((op) => (op.kind === "foreign" && !painters?.has(op.name) ? op.name : [])));
  const mistakes = Array.from(
    unpainted,
    (kind) => `left out the ${excerpt(kind)} lines, which nothing can paint; a plug-in can, with use.painter`,
  );
  const raster = createCanvasRaster({
    pictures,
    typeface,
    painters,
    onMissingPicture: (source, reason) =>
      mistakes.push(`drew a placeholder for ${JSON.stringify(source)}: ${source ? reason : "an <img> has no src"}`),
    gameFont: font === undefined ? undefined : readGameFont(font),
  });
  const png = raster.png({ ops, ...viewport, scaleX: 1, scaleY: 1, background });
  const sheets = [...Object.values(atlas), ...(font === undefined ? [] : [join(font, "font.png")])];
  const lacking = font === undefined ? charactersLacking(ops, typeface ?? bundledFont()) : [];
  const notes =
    lacking.length > 0 ? [`drew ? for ${excerpt(lacking.join(" "))}, which the font lacks; --font names another`] : [];
  return { png, mistakes, notes, inputs: [...pictures.pathsIn(ops), ...sheets] };
}

function charactersLacking(ops: readonly DrawOp[], typeface: Typeface): string[] {
  const characters = new Set(ops.map((op) => (op.kind === "text" ? op.text : "")).join(""));
  return [...characters].filter((each) => each > "~" && !typeface.covers(each.codePointAt(0) ?? 0));
}
