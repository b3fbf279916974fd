import type { Canvas, SKRSContext2D } from "@napi-rs/canvas";
import { type FontTable, tableFont } from "../../../layout/text/font.ts";
import type { Pictures, Typeface } from "../../../render/paint/easel.ts";
import { paintTiles } from "../../../render/paint/paint-tiles.ts";
import { sizeOf } from "../../../render/paint/pixels.ts";
import { cutIntoTiles } from "../../../render/paint/tiles.ts";
import { type Archive, unpack } from "./archive.ts";
import type { PastWindow } from "./replay.ts";

/** The build puts the font that the engines draw with here: its file and its metrics, each gzipped and in base64. */
declare const BUNDLED_FONT: { readonly face: string; readonly metrics: string };

const FONT_FAMILY = "UnderstudySans";

/** Paints a recorded draw list with the same painters that make a screenshot. */
export async function paintWindow({ ops, format, files }: PastWindow, archive: Archive): Promise<ImageBitmap> {
  const [typeface, pictures] = await Promise.all([loadTypeface(), loadPictures(files, archive)]);
  const { renderSize = format, background } = format;
  const { width, height } = renderSize.width < format.width || renderSize.height < format.height ? renderSize : format;
  const [scaleX, scaleY] = [(format.scaleX * width) / format.width, (format.scaleY * height) / format.height];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  Object.assign(context, { fontKerning: "none", textRendering: "geometricPrecision" });
  const tools = { context: context as unknown as SKRSContext2D, scratch: asNodeCanvas(new OffscreenCanvas(1, 1)) };
  const tiles = cutIntoTiles(
    { ops, width, height, scaleX, scaleY, background },
    { left: 0, top: 0, right: width, bottom: height },
  );
  paintTiles({ ...tools, typeface, pictures, scaleX, scaleY }, tiles, background);
  const resizeQuality = format.blendsEnlarged ? "low" : "pixelated";
  return createImageBitmap(canvas, { resizeWidth: format.width, resizeHeight: format.height, resizeQuality });
}

/** The painters are typed for Node's canvas, which copies the browser's. */
const asNodeCanvas = (canvas: OffscreenCanvas) => canvas as unknown as Canvas;

let typeface: Promise<Typeface> | undefined;

function loadTypeface(): Promise<Typeface> {
  typeface ??= (async () => {
    const face = new FontFace(FONT_FAMILY, await unpack(BUNDLED_FONT.face).arrayBuffer(), {
      featureSettings: '"liga" 0',
    });
    document.fonts.add(await face.load());
    const table: FontTable = await unpack(BUNDLED_FONT.metrics).json();
    const codes = new Set(table.codes);
    return { family: FONT_FAMILY, advance: tableFont(table).advance, covers: (code) => codes.has(code) };
  })();
  return typeface;
}

/** The files of the picture before are kept, since the next one mostly draws the same. */
let decoded = new Map<string, Promise<ImageBitmap | undefined>>();

async function loadPictures(files: PastWindow["files"], archive: Archive): Promise<Pictures> {
  const decode = (id: string) =>
    archive
      .file(id)
      .then(createImageBitmap)
      .catch(() => undefined);
  const wanted = new Map(Object.values(files).map((id) => [id, decoded.get(id) ?? decode(id)]));
  decoded = wanted;
  const bitmaps = new Map<string, ImageBitmap | undefined>();
  for (const [key, id] of Object.entries(files)) bitmaps.set(key, await wanted.get(id));
  return {
    size: (source, kind) => bitmaps.get(`${kind}:${source}`),
    bitmap(source, kind, part) {
      const whole = bitmaps.get(`${kind}:${source}`);
      if (!whole) return undefined;
      const { width, height } = sizeOf(part);
      const crop = new OffscreenCanvas(width, height);
      crop.getContext("2d")?.drawImage(whole, -part.left, -part.top);
      return asNodeCanvas(crop);
    },
  };
}
