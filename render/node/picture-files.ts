import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Canvas, Image } from "@napi-rs/canvas";
import { BoundedMap } from "../../layout/bounded-map.ts";
import type { Edges, Size } from "../../layout/shapes.ts";
import { describeFailure, readBytes } from "../../platform/disk.ts";
import { findInAnyCase } from "../../platform/find-file.ts";
import type { DrawOp } from "../draw-op.ts";
import { kindOf, type PictureKind } from "../paint/easel.ts";
import { sizeOf } from "../paint/pixels.ts";
import { BitmapCache } from "./bitmap-cache.ts";
import { canvasPackage } from "./canvas-package.ts";
import { decodePicture } from "./decode-picture.ts";

export interface PictureFilesOptions {
  /** Where paths start. The first folder that has the file is used. */
  readonly folders: readonly string[];
  /** The sheet of each atlas, by the atlas's name. Any other atlas is looked for as `NAME.png`. */
  readonly atlases?: ReadonlyMap<string, string> | undefined;
}

/** What was found when a picture was first asked for. */
export interface PictureFile {
  readonly source: string;
  readonly kind: PictureKind;
  readonly path: string | undefined;
  /** Differs once the file has been changed, moved or removed. */
  readonly stamp: string;
  /** A picture has either a size or a reason why it cannot be drawn. */
  readonly size?: Size;
  readonly problem?: string;
}

const MAX_PICTURES_KNOWN = 100_000;

/** Finds, measures and decodes the pictures that templates and draw lines name. No file is read before it is needed. */
export class PictureFiles {
  readonly #options: PictureFilesOptions;
  readonly #found = new BoundedMap<string, PictureFile>(MAX_PICTURES_KNOWN);
  readonly #bitmaps = new BitmapCache();
  /** One image decodes every file in turn, so that only one is held at its full size. */
  #image: Image | undefined;
  #decodedPath: string | undefined;
  #version = 0;

  constructor(options: PictureFilesOptions) {
    this.#options = options;
  }

  /** Grows whenever the files are forgotten, so that a raster knows to paint them again. */
  get version(): number {
    return this.#version;
  }

  /** The file that a source names, however its path is spelt. */
  locate(source: string, kind: PictureKind = "path"): string | undefined {
    const { folders, atlases } = this.#options;
    if (kind === "atlas" && atlases?.has(source)) return atlases.get(source);
    // A game made on Windows writes backslashes, and a path from the game's root may start with a slash.
    const slashed = source.replaceAll("\\", "/");
    const names = new Set([source, slashed, slashed.replace(/^\/+/, "")]);
    const spellings = kind === "atlas" ? [...names].flatMap((name) => [`${name}.png`, name]) : [...names];
    for (const path of folders.flatMap((folder) => spellings.map((name) => resolve(folder, name)))) {
      const found = findInAnyCase(path);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** The files that some operations name, whether or not they are in sight. */
  pathsIn(ops: readonly DrawOp[]): string[] {
    const sources = { path: new Set<string>(), atlas: new Set<string>() };
    for (const op of ops) if (op.kind === "image" || op.kind === "nine") sources[kindOf(op)].add(op.source);
    return (["path", "atlas"] as const).flatMap((kind) =>
      [...sources[kind]].flatMap((source) => this.locate(source, kind) ?? []),
    );
  }

  find(source: string, kind: PictureKind = "path"): PictureFile {
    const key = `${kind}:${source}`;
    let found = this.#found.get(key);
    if (!found) {
      const path = this.locate(source, kind);
      found = { source, kind, path, stamp: stampOf(path), ...this.#measure(path) };
      this.#found.set(key, found);
    }
    return found;
  }

  /** A picture that is drawn small is kept small: each side is halved for as long as it still covers the target. */
  bitmap(source: string, kind: PictureKind, part: Edges, target: Size): Canvas | undefined {
    const { path, size } = this.find(source, kind);
    if (path === undefined || !size) return undefined;
    const cut = sizeOf(part);
    const reduced = { width: halvedToward(cut.width, target.width), height: halvedToward(cut.height, target.height) };
    const whole = (to: Size): Canvas =>
      this.#bitmaps.get(`${to.width} ${to.height}:${path}`, () => copyOf(this.#imageOf(path), to));
    try {
      if (cut.width === size.width && cut.height === size.height) return whole(reduced);
      const key = `${part.left} ${part.top} ${part.right} ${part.bottom} ${reduced.width} ${reduced.height}:${path}`;
      // The nine pieces of a frame are all asked for at once, but the cells of an atlas at any time, so its sheet is kept.
      return this.#bitmaps.get(key, () =>
        reducedPart(kind === "atlas" ? whole(size) : this.#imageOf(path), part, reduced),
      );
    } catch {
      // The file has changed since it was measured, and nothing that was known of it holds.
      this.forget();
      return undefined;
    }
  }

  /** Every file is looked for and read again when it is next needed. */
  forget(): void {
    this.#found.clear();
    this.#bitmaps.clear();
    this.#decodedPath = undefined;
    this.#version++;
  }

  /** Forgets the files if one of them has changed, appeared or gone since it was asked for, and says whether it did. */
  forgetChanged(): boolean {
    const changed = [...this.#found.values()].some((was) => stampOf(this.locate(was.source, was.kind)) !== was.stamp);
    if (changed) this.forget();
    return changed;
  }

  #measure(path: string | undefined): Pick<PictureFile, "size" | "problem"> {
    try {
      return path === undefined ? { problem: "it was not found" } : { size: this.#decode(path).size };
    } catch (error) {
      return { problem: describeFailure(error) };
    }
  }

  #imageOf(path: string): Image {
    return this.#image && this.#decodedPath === path ? this.#image : this.#decode(path).image;
  }

  #decode(path: string): { image: Image; size: Size } {
    this.#decodedPath = undefined;
    this.#image ??= new (canvasPackage().Image)();
    const size = decodePicture(readBytes(path), this.#image);
    this.#decodedPath = path;
    return { image: this.#image, size };
  }
}

function stampOf(path: string | undefined): string {
  const stats = path === undefined ? undefined : statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.mtimeMs} ${stats.size} ${path}` : "";
}

function halvedToward(side: number, target: number): number {
  return Math.ceil(side / 2 ** Math.max(0, Math.floor(Math.log2(side / target))));
}

/** The part is cut out first, so that reducing it does not blend in what lies around it. */
function reducedPart(whole: Image | Canvas, part: Edges, size: Size): Canvas {
  const { width, height } = sizeOf(part);
  const crop = canvasPackage().createCanvas(width, height);
  crop.getContext("2d").drawImage(whole, -part.left, -part.top);
  const copy = copyOf(crop, size);
  crop.width = crop.height = 1;
  // A canvas holds on to what was drawn on it until it is resized, so the copy is emptied and given only its pixels.
  const pixels = copy.getContext("2d").getImageData(0, 0, size.width, size.height);
  copy.width = size.width;
  copy.getContext("2d").putImageData(pixels, 0, 0);
  return copy;
}

function copyOf(source: Image | Canvas, { width, height }: Size): Canvas {
  const copy = canvasPackage().createCanvas(width, height);
  const context = copy.getContext("2d");
  context.imageSmoothingQuality = "medium";
  context.drawImage(source, 0, 0, width, height);
  return copy;
}
