import type { Point, Size } from "../../layout/shapes.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import type { Painters } from "../../render/paint/easel.ts";
import type { Picture, Raster } from "../../render/raster.ts";
import { ScreenshotTiles } from "./screenshot-tiles.ts";
import { ChangeCounter, type Viewer, viewPictureFile, type WindowView } from "./viewer.ts";

/** A studio may ask for any viewport. A larger one is painted to scale. */
const MAX_PICTURE_SIDE = 4096;

/** The picture files are checked for changes no more often than this. */
const RECHECK_FILES_MS = 200;

/** The buttons, in the order of their bits in the pointer's mask. */
const BUTTONS = ["left", "right", "middle"];

/** A session, whose plug-ins may paint new kinds of line. */
export interface PainterSource {
  readonly plugins: { readonly painters: Painters } | undefined;
}

/** A host's last frame as a window, whether the host is ours or someone else's. */
export class HostWindow {
  readonly #pictures: PictureFiles;
  readonly #raster: Raster;
  readonly #drawings = new ChangeCounter();
  readonly #painters: Painters | undefined;
  #tiles: ScreenshotTiles | undefined;
  #checkedAt = 0;

  /** `folder` is where picture paths start. */
  constructor({ plugins }: PainterSource, folder = ".") {
    this.#painters = plugins?.painters;
    this.#pictures = new PictureFiles({ folders: [folder] });
    this.#raster = createCanvasRaster({ pictures: this.#pictures, painters: this.#painters });
  }

  readonly pictureFile: Viewer["pictureFile"] = (source, kind) =>
    this.#tiles?.file(source) ?? viewPictureFile(this.#pictures, source, kind);

  /** `ops` must be a new list whenever the frame or its elements have changed. */
  showing(
    ops: readonly DrawOp[],
    size: Size,
    { x, y, buttons }: Point & { buttons: number },
  ): Omit<WindowView, "elements"> {
    if (performance.now() > this.#checkedAt + RECHECK_FILES_MS) {
      this.#pictures.forgetChanged();
      this.#checkedAt = performance.now();
    }
    const [width, height] = [Math.max(1, size.width), Math.max(1, size.height)];
    return {
      state: {
        name: "Last frame",
        version: `${this.#drawings.numberOf(ops)}.${this.#pictures.version}`,
        width,
        height,
        minimized: false,
        mode: "studio",
        pointer: x >= 0 && y >= 0 && x < width && y < height ? { x, y } : null,
        buttons: BUTTONS.filter((_, bit) => buttons & (1 << bit)),
        keys: [],
      },
      picture: () => this.#forTrace(pictureOf(ops, { width, height })),
      png: () => this.#raster.png(pictureOf(ops, { width, height })),
    };
  }

  /** A trace is painted in a browser, where no plug-in runs. A frame that needs one is therefore kept as pixels. */
  #forTrace(picture: Picture): Picture {
    if (!picture.ops.some((op) => op.kind === "foreign" && this.#painters?.has(op.name))) return picture;
    this.#tiles ??= new ScreenshotTiles();
    return this.#tiles.cut(Buffer.from(this.#raster.png(picture)));
  }
}

function pictureOf(ops: readonly DrawOp[], { width, height }: Size): Picture {
  const scale = Math.min(1, MAX_PICTURE_SIDE / Math.max(width, height));
  const pixels = (side: number) => Math.max(1, Math.round(side * scale) || 1);
  return { ops, width: pixels(width), height: pixels(height), scaleX: scale, scaleY: scale, background: 0x000000 };
}
