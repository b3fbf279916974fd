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
  /** By prefix, in the order first declared. */
  readonly atlases = new VersionedMap<Atlas>();
  readonly #undeclaredSize;

  constructor(undeclaredSize?: (path: string) => Size | undefined) {
    this.#undeclaredSize = undeclaredSize;
  }

  get version(): number {
    return this.sizes.version + this.atlases.version;
  }

  naturalSize(source: string): Size | undefined {
    return this.#atlasOf(source) ? CELL_SIZE : (this.sizes.get(source) ?? this.#undeclaredSize?.(source));
  }

  /** Undefined for a cell that its atlas does not have. A cell is drawn in the centred square, on whole pixels. */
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
    if (!source.includes(":")) return undefined;
    for (const [prefix, atlas] of this.atlases) {
      if (source.startsWith(`${prefix}:`)) return { atlas, cellName: source.slice(prefix.length + 1) };
    }
    return undefined;
  }
}

/** All the digits in a name make its number, and there is no range check. */
function cellNumber(name: string): number | undefined {
  return /^\d/.test(name) ? Number(name.replace(/\D/g, "")) | 0 : undefined;
}
