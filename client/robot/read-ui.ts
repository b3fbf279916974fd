import type { Edges, Point, Size } from "../../layout/shapes.ts";
import { MalformedAnswer } from "../../protocol/robot/read-answers.ts";
import type { AnswerFields } from "./answer-fields.ts";

/** One line of `ui.tree`. The flags are the element's own. */
export interface TreeEntry extends Point, Size {
  /** The leading spaces. The document has two for each level, but the real engine indents two levels alike. */
  readonly indent: number;
  readonly name: string;
  readonly class: string;
  readonly visible: boolean;
  readonly enabled: boolean;
  readonly caption: string;
}

const TREE_LINE =
  /^( *)UI: (.*?) \[([^\]]*)\] (-?\d+),(-?\d+) (-?\d+)x(-?\d+) (visible|hidden) (enabled|disabled)(?: caption="(.*))?$/s;

export function readTree(lines: readonly string[]): TreeEntry[] {
  const entries: TreeEntry[] = [];
  for (let at = 0; at < lines.length; at++) {
    const match = TREE_LINE.exec(lines[at] ?? "");
    if (!match) throw new MalformedAnswer(`this is not a line of ui.tree: ${lines[at]}`);
    const [, indent = "", name = "", className = "", x, y, width, height, visible, enabled] = match;
    let quoted = match[10] ?? '"';
    // A caption's own line breaks are written as they are.
    while (at + 1 < lines.length && !(quoted.endsWith('"') && TREE_LINE.test(lines[at + 1] ?? ""))) {
      if (match[10] === undefined) break;
      quoted += `\n${lines[++at]}`;
    }
    entries.push({
      indent: indent.length,
      name,
      class: className,
      x: Number(x),
      y: Number(y),
      width: Number(width),
      height: Number(height),
      visible: visible === "visible",
      enabled: enabled === "enabled",
      caption: quoted.slice(0, -1),
    });
  }
  return entries;
}

export interface ScrollState {
  readonly min: number;
  readonly max: number;
  readonly pageSize: number;
  readonly value: number;
  readonly step: number;
  readonly horizontal: boolean;
  /** The slider's ends, as fractions of the bar's length. */
  readonly slider: { readonly start: number; readonly end: number };
}

/** The answer to `ui.element`. */
export interface UiElement {
  readonly name: string;
  readonly class: string;
  readonly position: Point;
  readonly size: Size;
  readonly clientSize: Size;
  readonly anchors: Edges;
  readonly pivot: Point;
  readonly scale: number;
  readonly globalRect: Edges;
  readonly visible: boolean;
  readonly visibleEffective: boolean;
  readonly enabled: boolean;
  readonly enabledEffective: boolean;
  readonly parentClip: boolean;
  readonly clipChildren: boolean;
  readonly order: number;
  readonly caption: string;
  readonly hint: string;
  readonly styleInfo: string;
  readonly color: string;
  /** Undefined on the real engine, which does not report the font. */
  readonly font: string | undefined;
  readonly scroll: ScrollState | undefined;
  /** The layouter's `class` and fields, as written. */
  readonly layout: Readonly<Record<string, string>> | undefined;
  readonly parent: string | undefined;
  readonly childCount: number;
  readonly focused: boolean;
  readonly underMouse: boolean;
  /** The ancestors from the parent up to the root. The list is empty unless `hierarchy` was asked for. */
  readonly ancestors: readonly UiElement[];
}

export function readElement(body: AnswerFields): UiElement {
  const layout = body.each("layout")[0]?.body.fields;
  return {
    name: body.text("name"),
    class: body.text("class"),
    position: body.point("position"),
    size: body.size("size"),
    clientSize: body.size("clientSize"),
    anchors: body.edges("anchors"),
    pivot: body.point("pivot"),
    scale: body.number("scale"),
    globalRect: body.edges("globalRect"),
    visible: body.flag("visible"),
    visibleEffective: body.flag("visibleEffective"),
    enabled: body.flag("enabled"),
    enabledEffective: body.flag("enabledEffective"),
    parentClip: body.optional("parentClip", body.flag) ?? !body.flag("noParentClip"),
    clipChildren: body.optional("clipChildren", body.flag) ?? !body.flag("dontClipChildren"),
    order: body.number("order"),
    caption: body.text("caption"),
    hint: body.text("hint"),
    styleInfo: body.text("styleInfo"),
    color: body.text("color"),
    font: body.optional("font", body.text),
    scroll: body.optional("scrollMin", () => readScroll(body)),
    layout: layout && Object.fromEntries(layout.map(({ key, value }) => [key, value])),
    parent: body.name("parent"),
    childCount: body.number("childCount"),
    focused: body.flag("focused"),
    underMouse: body.flag("underMouse"),
    ancestors: body.each("HIERARCHY").map((ancestor) => readElement(ancestor.body)),
  };
}

function readScroll(body: AnswerFields): ScrollState {
  return {
    min: body.number("scrollMin"),
    max: body.number("scrollMax"),
    pageSize: body.number("scrollPageSize"),
    value: body.number("scrollValue"),
    step: body.number("scrollStep"),
    horizontal: body.flag("scrollHorizontal"),
    slider: body.numbers(["scrollSlider"], ["start", "end"]),
  };
}

/** The answer to `ui.hittest`. */
export interface Hit {
  readonly name: string | undefined;
  readonly class: string | undefined;
  /** From the root down to the element. */
  readonly chain: readonly string[];
  readonly enabled: boolean | undefined;
  readonly modal: string | undefined;
}

export function readHit(body: AnswerFields): Hit {
  return {
    name: body.name("hit"),
    class: body.optional("hitClass", body.text),
    chain: body.optional("chain", body.text)?.split(" > ") ?? [],
    enabled: body.optional("enabled", body.flag),
    modal: body.name("modal"),
  };
}
