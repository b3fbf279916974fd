import {
  type AttributeValues,
  COLUMN,
  type Element,
  type Extension,
  Float,
  type Library,
  type Value,
} from "../../layout/index.ts";
import type { Written } from "../ui/traits.ts";
import { attributeOf } from "./stated-traits.ts";
import type { TagBehaviour } from "./tag.ts";
import { toValue } from "./values.ts";

const ENGINE_COLOR = /^\$([\da-f]{2})?([\da-f]{6})$/i;

/** What the running game has laid over one element. */
interface Overlay {
  readonly written: Written | undefined;
  readonly arranged: AttributeValues | undefined;
}

/** Tells the layout what the engine makes of an element that is being built. */
export function extensionOf(
  element: Element,
  { extend = captionAsWords, naturalSize }: TagBehaviour,
  { written, arranged }: Overlay,
  properties: Library["properties"],
): Extension | undefined {
  const own = extend(element, written?.traits.caption ?? attributeOf(element, "caption"));
  if (!written && !arranged && !naturalSize) return own;
  // An empty child gives a control its natural size. A size in the default sheet would keep it from stretching.
  const filler = naturalSize && {
    key: `${element.key}/filler`,
    tag: "",
    spec: COLUMN,
    attributes: { ...naturalSize(element) },
  };
  const parts = [...(filler ? [filler] : []), ...(written?.created ?? [])];
  const overlays = [own?.attributes, written && attributesOf(written, properties), arranged];
  const attributes = written || arranged ? Object.assign({}, ...overlays) : own?.attributes;
  return { words: own?.words, dropsChildren: own?.dropsChildren, parts, attributes };
}

/** A caption takes the place of an element's words. Where there are none, the widget draws it for itself. */
function captionAsWords({ spec, template }: Element, words: string | undefined): Extension | undefined {
  return words !== undefined && (spec.kind === "text" || template?.words) ? { words } : undefined;
}

function attributesOf({ traits, style, src }: Written, properties: Library["properties"]): AttributeValues {
  const { visible, enabled, scale, pivot, color = "", styleInfo = "" } = traits;
  const attributes: Record<string, Value> = {};
  if (styleInfo)
    for (const [name, value] of declarationsIn(styleInfo)) if (properties.has(name)) attributes[name] = value;
  for (const name in style) attributes[name] = toValue(style[name]);
  const ownColor = color && sheetColor(color);
  if (src !== undefined) attributes.src = src;
  if (enabled !== undefined) attributes.enabled = enabled;
  if (visible !== undefined) attributes.display = visible ? "flex" : "none";
  if (scale !== undefined) attributes.scale = new Float(scale);
  if (pivot) attributes.pivot = `${pivot.x},${pivot.y}`;
  if (ownColor) attributes.color = ownColor;
  return attributes;
}

function declarationsIn(styleInfo: string): [name: string, value: string][] {
  return styleInfo.split(";").flatMap((declaration) => {
    const colon = declaration.indexOf(":");
    const value = declaration.slice(colon + 1).trim();
    return colon < 0 ? [] : [[declaration.slice(0, colon).trim().toLowerCase(), sheetColor(value) ?? value]];
  });
}

/** Turns the engine's `$AARRGGBB` into a sheet's `#RRGGBBAA`. Any other text gives undefined. */
function sheetColor(color: string): string | undefined {
  const [, alpha = "", rgb] = ENGINE_COLOR.exec(color) ?? [];
  return rgb && `#${rgb}${alpha}`;
}
