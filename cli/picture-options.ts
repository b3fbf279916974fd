import { type Command, InvalidArgumentError } from "commander";
import type { PaintOptions } from "../kit/pictures/paint.ts";
import type { Size } from "../layout/shapes.ts";
import { MAX_SIDE_PIXELS } from "../render/raster.ts";
import { pluginOption } from "./options.ts";

/** The flags of every command that writes a picture. */
export interface PictureFlags extends PaintOptions {
  readonly output: string;
}

export function addPictureOptions(command: Command): Command {
  return command
    .requiredOption("-o, --output <file>", "the PNG to write")
    .option("--viewport <WxH>", "the picture's size in pixels (default: 1920x1080, or a scene's window)", parseViewport)
    .option("--background <#rrggbb>", "the colour underneath (default: #000000)", parseColour)
    .option(
      "--pictures <dir>",
      "where picture paths start (default: beside the input, the working directory, or above the input)",
    )
    .option("--atlas <name=file>", "the sheet of an atlas; may be repeated (default: the picture <name>.png)", addAtlas)
    .option("--font <dir>", "a game's font.json and font.png (default: the bundled Noto Sans)")
    .addOption(pluginOption());
}

function parseViewport(text: string): Size {
  const [width = 0, height = 0] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE_PIXELS) {
    throw new InvalidArgumentError(`Write it as 1280x720, with sides from 1 to ${MAX_SIDE_PIXELS}.`);
  }
  return { width, height };
}

function parseColour(text: string): number {
  const digits = /^#?([0-9a-f]{6}|[0-9a-f]{3})$/i.exec(text)?.[1];
  if (!digits) throw new InvalidArgumentError("Write it as 203040 or '#203040'.");
  return Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
}

function addAtlas(text: string, sheets: PaintOptions["atlas"]): PaintOptions["atlas"] {
  const [, name, file] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name || !file) throw new InvalidArgumentError("Write it as icons=art/icons.png.");
  return { ...sheets, [name]: file };
}
