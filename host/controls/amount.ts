import {
  clamp,
  type Element,
  f32,
  type GeneratedPart,
  plainText,
  roundHalfAway,
  toFloat,
  toInteger,
} from "../../layout/index.ts";
import { part } from "./control.ts";

const MOST_DECIMALS = 30;

/** A missing attribute, or a string from the model, is 0. */
export function numberIn({ attributes }: Element, name: string): number {
  return toFloat(attributes.get(name));
}

export function stepOf(element: Element): number {
  const step = numberIn(element, "step");
  return step > 0 ? step : 1;
}

/** Where the value lies between `min` and `max`; not clamped. */
function shareOf(element: Element): number {
  const least = numberIn(element, "min");
  const stated = numberIn(element, "max");
  const most = stated > least ? stated : f32(least + 1);
  return f32(f32(numberIn(element, "value") - least) / f32(most - least)) || 0;
}

export function fillPart(element: Element): GeneratedPart {
  const percent = f32(100 * clamp(shareOf(element), 0, 1));
  return {
    ...part(element, "ui-fill"),
    preset: { width: { mode: percent > 0 ? "percent" : "fixed", pixels: 0, percent } },
  };
}

/** How a range or a number field shows its value. */
export function amountText(element: Element): string {
  const { attributes } = element;
  const value = attributes.get("value") ?? null;
  if (value === null) return "";
  const percent = attributes.text("format") === "percent";
  const decimals = attributes.get("decimals") ?? null;
  const amount = percent ? f32(100 * shareOf(element)) : toFloat(value);
  const digits =
    percent || decimals !== null
      ? withDecimals(amount, clamp(toInteger(decimals), 0, MOST_DECIMALS))
      : plainText(value);
  return digits + (percent ? "%" : "") + attributes.text("unit");
}

function withDecimals(amount: number, decimals: number): string {
  const scaled = roundHalfAway(f32(Math.abs(amount) * 10 ** decimals));
  const digits = String(Number.isFinite(scaled) ? BigInt(scaled) : 0).padStart(decimals + 1, "0");
  const sign = amount < 0 && scaled !== 0 ? "-" : "";
  return decimals === 0 ? sign + digits : `${sign}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}
