import type { Viewport } from "../style/style.ts";
import { leadingNumber } from "../value/numbers.ts";

export type MediaCondition = (viewport: Viewport) => boolean;

/** Reads an `@media` condition. All its size features must hold, in screen pixels, and the rest of it is ignored. */
export function readMediaCondition(text: string): MediaCondition {
  const features = text.matchAll(/\( ?((?:min|max)-(?:width|height)) ?: ?([^()]*)/g);
  const bounds = new Map(Array.from(features, ([, feature, value = ""]) => [feature, leadingNumber(value)]));
  const within = (side: "width" | "height", size: number): boolean => {
    const most = bounds.get(`max-${side}`) ?? 0;
    return size >= (bounds.get(`min-${side}`) ?? 0) && (most <= 0 || size <= most);
  };
  return ({ width, height }) => within("width", width) && within("height", height);
}
