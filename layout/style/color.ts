import { clamp, f32, leadingNumber } from "../value/numbers.ts";
import { tidy } from "../value/strings.ts";

export interface Color {
  /** The colour as 0xrrggbb. It is negative only in `NO_COLOR`. */
  readonly rgb: number;
  readonly alpha: number;
}

export const opaque = (rgb: number): Color => ({ rgb, alpha: 1 });

export const DEFAULT_TEXT_COLOR = opaque(0xeeeeee);
/**
 * ludic's value for `none`. It is not transparent: each property has its own meaning for it, and a gradient mixes it as
 * a number.
 */
export const NO_COLOR = opaque(-2);

export function unlessNone(color: Color): Color | undefined {
  return color === NO_COLOR ? undefined : color;
}

const COLOR_NAMES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    black: 0x000000,
    white: 0xffffff,
    red: 0xff0000,
    green: 0x008000,
    lime: 0x00ff00,
    blue: 0x0000ff,
    yellow: 0xffff00,
    cyan: 0x00ffff,
    aqua: 0x00ffff,
    magenta: 0xff00ff,
    fuchsia: 0xff00ff,
    gray: 0x808080,
    grey: 0x808080,
    silver: 0xc0c0c0,
    maroon: 0x800000,
    olive: 0x808000,
    navy: 0x000080,
    purple: 0x800080,
    teal: 0x008080,
    orange: 0xffa500,
  }),
);

/** Gives undefined if the text is not a colour. */
export function readColor(text: string): Color | undefined {
  if (text === "" || text === "none" || text === "transparent") return NO_COLOR;
  if (text.startsWith("#")) return readHex(text.slice(1));
  if (/^rgba?\(/.test(text)) return readChannels(text.slice(text.indexOf("(") + 1, -1));
  const named = COLOR_NAMES.get(text);
  return named === undefined ? undefined : opaque(named);
}

function readHex(written: string): Color | undefined {
  const short = written.length === 3 || written.length === 4;
  const digits = (short ? written.replace(/./gs, "$&$&") : written).replace(/[^\da-f]/gi, "0");
  if (digits.length < 6) return undefined;
  const alpha = digits.length === 8 ? f32(Number.parseInt(digits.slice(6), 16) / 255) : 1;
  return { rgb: Number.parseInt(digits.slice(0, 6), 16), alpha };
}

/** With fewer than three channels, those given are the lowest: `rgb(1)` is #000001. */
function readChannels(inside: string): Color {
  const numbers = inside.split(",", 4).map((piece) => leadingNumber(tidy(piece)));
  const rgb = numbers.slice(0, 3).reduce((sum, channel) => sum * 256 + clamp(Math.trunc(channel), 0, 255), 0);
  return { rgb, alpha: numbers[3] ?? 1 };
}
