import { f32 } from "../layout/index.ts";
import type { Rect, Size } from "../layout/shapes.ts";
import { wholePicture } from "../render/box-ops.ts";
import type { ImageOp, Ink } from "../render/draw-op.ts";
import { VersionedMap } from "./versioned-map.ts";

export interface Atlas {
  readonly name: string;
  readonly columns: number;
  readonly rows: number;
  readonly cells: ReadonlyMap<string, number>;
}

const CELL_SIZE: Size = { width: 1, height: 1 };

/** What a studio has declared about pictures. No picture file is ever opened. */
export class Pictures {
  readonly sizes = new VersionedMap<Size>();
  /** By prefix. Of several that a source begins with, the one that was first declared is used. */
  readonly #atlases = new VersionedMap<Atlas & { readonly order: number }>();
  #longestPrefix = 0;
  readonly #undeclaredSize;

  constructor(undeclaredSize?: (path: string) => Size | undefined) {
    this.#undeclaredSize = undeclaredSize;
  }

  get version(): number {
    return this.sizes.version + this.#atlases.version;
  }

  declareAtlas(prefix: string, atlas: Atlas): void {
    this.#atlases.set(prefix, { order: this.#atlases.get(prefix)?.order ?? this.#atlases.size, ...atlas });
    this.#longestPrefix = Math.max(this.#longestPrefix, prefix.length);
  }

  naturalSize(source: string): Size | undefined {
    return this.#atlasOf(source) ? CELL_SIZE : (this.sizes.get(source) ?? this.#undeclaredSize?.(source));
  }

  /** A cell is drawn in the centred square, on whole pixels. A cell that its atlas does not have gives nothing. */
  opFor(source: string, area: Rect, ink: Ink): ImageOp | undefined {
    const found = this.#atlasOf(source);
    if (!found) return wholePicture(source, area, ink);
    const { name, columns, rows, cells } = found.atlas;
    const cell = cells.get(found.cellName) ?? cellNumber(found.cellName);
    if (cell === undefined) return undefined;
    const side = Math.min(area.w, area.h);
    const centred = (start: number, length: number): number => Math.trunc(f32(start + f32(length - side) / 2));
    const square = { x: centred(area.x, area.w), y: centred(area.y, area.h), w: Math.trunc(side), h: Math.trunc(side) };
    const u0 = f32((cell % columns) / columns);
    const v0 = f32(Math.trunc(cell / columns) / rows);
    return {
      ...wholePicture(name, square, ink),
      cell,
      u0,
      v0,
      u1: f32(u0 + f32(1 / columns)),
      v1: f32(v0 + f32(1 / rows)),
    };
  }

  #atlasOf(source: string): { atlas: Atlas; cellName: string } | undefined {
    const front = source.slice(0, this.#longestPrefix + 1);
    let first: { atlas: Atlas; order: number; cellName: string } | undefined;
    for (let colon = front.indexOf(":"); colon >= 0; colon = front.indexOf(":", colon + 1)) {
      const atlas = this.#atlases.get(front.slice(0, colon));
      if (atlas && !(first && first.order < atlas.order))
        first = { atlas, order: atlas.order, cellName: source.slice(colon + 1) };
    }
    return first;
  }
}

/** All the digits in a name make its number, and there is no range check. */
function cellNumber(name: string): number | undefined {
  return /^\d/.test(name) ? Number(name.replace(/\D/g, "")) | 0 : undefined;
}
