import { type Color, clamp, f32, roundHalfAway, type Style } from "../layout/index.ts";
import type { Rect } from "../layout/shapes.ts";
import type { RectOp } from "./draw-op.ts";

type Gradient = NonNullable<Style["gradient"]>;

const MAX_BANDS = 64;

/** A gradient is a run of square bands about two pixels wide, each in the colour at its middle. */
export function gradientBands(
  { x, y, w, h }: Rect,
  { horizontal, reversed, stops }: Gradient,
  opacity: number,
): RectOp[] {
  const length = horizontal ? w : h;
  const count = clamp(Math.trunc(length / 2) || 1, 1, MAX_BANDS);
  const edge = (index: number): number => Math.floor(f32(f32(f32(length * index) / count) + 0.5));
  const bands: RectOp[] = [];
  for (let index = 0; index < count && stops.length > 0; index++) {
    const from = edge(index);
    const size = edge(index + 1) - from;
    const middle = length === 0 ? 0 : f32((from + size / 2) / length);
    const color = colorAt(stops, reversed ? f32(1 - middle) : middle);
    const rgb = Math.max(color.rgb, 0);
    const alpha = f32(color.alpha * opacity);
    bands.push(
      horizontal
        ? { kind: "rect", x: f32(x + from), y, w: size, h, rgb, alpha }
        : { kind: "rect", x, y: f32(y + from), w, h: size, rgb, alpha },
    );
  }
  return bands;
}

function colorAt(stops: Gradient["stops"], position: number): Color {
  let index = 0;
  while ((stops[index + 1]?.position ?? position) < position) index++;
  const before = stops[index] as Gradient["stops"][number];
  const after = stops[index + 1] ?? before;
  const span = f32(after.position - before.position);
  const share = span > 0 ? clamp(f32(f32(position - before.position) / span), 0, 1) : 0;
  const mix = (from: number, to: number): number => f32(from + f32(f32(to - from) * share));
  // Channels are taken by division, so that `transparent`, stored as -2, mixes as ludic mixes it.
  const channel = (unit: number): number =>
    unit * roundHalfAway(mix(Math.trunc(before.color.rgb / unit) % 256, Math.trunc(after.color.rgb / unit) % 256));
  return { rgb: channel(0x10000) + channel(0x100) + channel(1), alpha: mix(before.color.alpha, after.color.alpha) };
}
