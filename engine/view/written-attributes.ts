import { type AttributeValues, Float } from "../../layout/index.ts";
import type { Written } from "../ui/traits.ts";
import { toValue } from "./values.ts";

const ENGINE_COLOR = /^\$([\da-f]{2})?([\da-f]{6})$/i;

/** What has been laid over a widget, as attributes of its element. */
export function writtenAttributes(
  { traits, style, src }: Written,
  isProperty: (name: string) => boolean,
): AttributeValues {
  const { visible, enabled, scale, pivot, color = "", styleInfo = "" } = traits;
  const fields = {
    src,
    enabled,
    display: visible === undefined ? undefined : visible ? "flex" : "none",
    scale: scale === undefined ? undefined : new Float(scale),
    pivot: pivot && `${pivot.x},${pivot.y}`,
    color: sheetColor(color),
  };
  return Object.fromEntries([
    ...declarationsIn(styleInfo).filter(([name]) => isProperty(name)),
    ...Array.from(style, ([name, value]) => [name, toValue(value)]),
    ...Object.entries(fields).filter(([, value]) => value !== undefined),
  ]);
}

function declarationsIn(styleInfo: string): [name: string, value: string][] {
  return styleInfo.split(";").flatMap((declaration) => {
    const colon = declaration.indexOf(":");
    const value = declaration.slice(colon + 1).trim();
    return colon < 0 ? [] : [[declaration.slice(0, colon).trim().toLowerCase(), sheetColor(value) ?? value]];
  });
}

/** `$AARRGGBB` as a sheet writes it; undefined for any other text. */
function sheetColor(color: string): string | undefined {
  const [, alpha = "", rgb] = ENGINE_COLOR.exec(color) ?? [];
  return rgb && `#${rgb}${alpha}`;
}
