export { BoundedMap } from "./bounded-map.ts";
export type { LinePlacer } from "./box/line.ts";
export { move, moveContent } from "./box/move.ts";
export { contentBox } from "./box/placer.ts";
export { isInFlow } from "./box/sizing.ts";
export { CompileCache } from "./compile-cache.ts";
export type { ClassSource } from "./component-class.ts";
export { Library } from "./library.ts";
export { Budget, checkTextLength, LimitExceeded, MAX_ELEMENTS, MAX_NESTING, nestingMessage } from "./limits.ts";
export { describeProblem, fullMessage, isPassedOverByLudic, type TemplateProblem } from "./problem.ts";
export { type Conditions, Screen } from "./screen.ts";
export type { Rect, Sides } from "./shapes.ts";
export type { StyleRule } from "./sheet/lss.ts";
export { State, type States } from "./sheet/pseudo-classes.ts";
export type { ReadFile } from "./sheet/sheet-loader.ts";
export { locate, type Place, Source } from "./source.ts";
export type { Color } from "./style/color.ts";
export type { Declaration, StyleValue } from "./style/declarations.ts";
export { borderProperties } from "./style/properties/paint.ts";
export { type Property, property } from "./style/properties/property.ts";
export { type Dimension, type Length, NORMAL_LINE_HEIGHT, type Style, type Viewport } from "./style/style.ts";
export type { Attributes, AttributeValues } from "./template/attributes.ts";
export { type Font, type FontTable, HALF_EM_FONT, tableFont } from "./text/font.ts";
export { lineHeightOf, Ruler, type TextLine } from "./text/ruler.ts";
export { type Element, findElement, type Measurement, walk } from "./tree/element.ts";
export type { Extension, GeneratedPart, ScreenHooks } from "./tree/extension.ts";
export { floatText, plainText, sentenceText, writeJson } from "./value/as-text.ts";
export { clamp, f32, leadingNumber, roundHalfAway } from "./value/numbers.ts";
export { byteLength, splitOutsideBrackets } from "./value/strings.ts";
export {
  type Fields,
  Float,
  isFields,
  isList,
  isNumber,
  isSameValue,
  toFloat,
  toInteger,
  type Value,
} from "./value/value.ts";
export { COLUMN, isContainer, type Kind, PLAIN_TAGS, ROW, type TagSpec, TEXT, type Vocabulary } from "./vocabulary.ts";
