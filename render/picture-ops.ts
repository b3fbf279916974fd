import { byteLength, contentBox, type Element, f32, plainText, type Style } from "../layout/index.ts";
import type { Rect, Size } from "../layout/shapes.ts";
import { inkOf, WHITE } from "./box-ops.ts";
import type { Ink } from "./draw-op.ts";

/** Where and how an `img` draws its picture. */
export interface PlacedPicture {
  readonly area: Rect;
  readonly ink: Ink;
  /** The element's content box, if the picture overflows it. */
  readonly clip: Rect | undefined;
}

export function sourceOf({ attributes }: Element): string {
  return plainText(attributes.last("src"));
}

export function placePicture(element: Element, natural: Size | undefined, opacity: number): PlacedPicture {
  const { style } = element;
  const content = contentBox(element);
  const scale =
    natural && natural.width > 0 && natural.height > 0 ? scaleFor(style.objectFit, content, natural) : undefined;
  const w = natural && scale !== undefined ? f32(natural.width * scale) : content.w;
  const h = natural && scale !== undefined ? f32(natural.height * scale) : content.h;
  const tinted = style.own.color !== undefined || looksLikeAtlasCell(sourceOf(element));
  return {
    area: { x: f32(content.x + f32(content.w - w) / 2), y: f32(content.y + f32(content.h - h) / 2), w, h },
    ink: inkOf(tinted ? style.inherited.color : WHITE, opacity),
    clip: w > content.w || h > content.h ? content : undefined,
  };
}

function scaleFor(fit: Style["objectFit"], { w, h }: Rect, { width, height }: Size): number | undefined {
  const across = f32(w / width);
  const down = f32(h / height);
  const scales = {
    fill: undefined,
    contain: Math.min(across, down),
    cover: Math.max(across, down),
    none: 1,
    "scale-down": Math.min(across, down, 1),
  };
  return scales[fit];
}

/** A cell is written with a prefix and a colon, whether or not such an atlas exists. One letter would be a drive. */
function looksLikeAtlasCell(source: string): boolean {
  return byteLength(/^([^:/\\]*):/.exec(source)?.[1] ?? "") >= 2;
}
