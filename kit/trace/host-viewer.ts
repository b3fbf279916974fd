import { boxLines } from "../../host/describe.ts";
import type { ShownFrame } from "../../host/host.ts";
import { indexTree, isPopover } from "../../host/interaction/tree-index.ts";
import { type Element, walk } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import { dialectNamed } from "../../protocol/preview/dialect.ts";
import { readBox } from "../../protocol/preview/read-inspection.ts";
import { stackingOrder } from "../../render/draw-list.ts";
import { type ElementStyling, StylingReader, shownValue } from "./describe-element.ts";
import type { ElementDetails, NamedValue, TreeRow } from "./format.ts";
import { HostWindow, type PainterSource } from "./host-window.ts";
import { namedValues } from "./named-values.ts";
import type { ElementView, Viewer, WindowView } from "./viewer.ts";
import { uniqueIds } from "./wire-elements.ts";

/** A control's value is in these attributes, since a host keeps none of its own. */
const STATE_ATTRIBUTES = ["value", "checked", "selected"];

/** A popover is drawn over everything else. */
const POPOVER_ORDER = 2 ** 31;

/** Shows the last frame that our own host sent. It never runs a frame itself, as that would use up the studio's input. */
export class HostViewer implements Viewer {
  readonly #lastFrame: () => ShownFrame | undefined;
  readonly #stylings = new StylingReader("host");
  readonly #window: HostWindow;
  readonly pictureFile: Viewer["pictureFile"];

  constructor(session: PainterSource & { readonly lastFrame: ShownFrame | undefined }, folder?: string) {
    this.#lastFrame = () => session.lastFrame;
    this.#window = new HostWindow(session, folder);
    this.pictureFile = this.#window.pictureFile;
  }

  describe(): ReturnType<Viewer["describe"]> {
    const { root, time = 0 } = this.#lastFrame() ?? {};
    return { kind: "host", title: root?.key ?? "", clock: "studio", frame: null, timeMs: time * 1000 };
  }

  windows(): WindowView[] {
    const frame = this.#lastFrame();
    if (!frame) return [];
    const { ops, root, pointer } = frame;
    const reader: ElementReader = {
      stylingOf: (element) => this.#stylings.of(element, () => frame.rulesFor(element)),
      stateOf: frame.stateOf,
    };
    const elements = (): HostElementView[] => {
      const idOf = uniqueIds();
      const views: HostElementView[] = [];
      walk(root, (element, depth) => void views.push(new HostElementView(idOf(element.key), element, depth, reader)));
      return views;
    };
    const elementAt = (point: Point) => {
      const layers = [...indexTree(root).popovers.toReversed(), root];
      const found = layers.map((layer) => topmost(layer, point)).find(Boolean);
      return elements().find(({ element }) => element === found)?.id;
    };
    return [{ ...this.#window.showing(ops, { width: root.w, height: root.h }, pointer), elements, elementAt }];
  }
}

interface ElementReader extends Pick<ShownFrame, "stateOf"> {
  stylingOf(element: Element): ElementStyling;
}

class HostElementView implements ElementView {
  constructor(
    readonly id: string,
    readonly element: Element,
    readonly depth: number,
    readonly reader: ElementReader,
  ) {}

  stamp(): readonly unknown[] {
    const { style, attributes, classes, id, text, enabled, measured, x, y, w, h } = this.element;
    const own = [this.depth, style, attributes, classes, id, text, enabled, measured?.width, measured?.height];
    return [...own, x, y, w, h, ...Object.values(this.reader.stateOf(this.element))];
  }

  row(): TreeRow {
    const { id, depth, element } = this;
    const { tag, classes, text, enabled, x, y, w, h } = element;
    const [type, order] = [[tag, ...classes].join("."), isPopover(element) ? POPOVER_ORDER : element.style.zIndex];
    return { id, depth, type, name: element.id, classes, text, box: { x, y, w, h }, order, visible: true, enabled };
  }

  details(): ElementDetails {
    const { element, reader } = this;
    const { x, y, w, h } = element;
    const state = [...valuesOf(element), ...namedValues(reader.stateOf(element))];
    return { box: { x, y, w, h }, fields: fieldsOf(element), state, ...reader.stylingOf(element) };
  }
}

/** What `box` answers, with numbers as the protocol's document writes them. */
function fieldsOf(element: Element): NamedValue[] {
  const style = readBox(boxLines(element, dialectNamed("spec")).split("\n"))?.style ?? [];
  return [{ name: "key", value: element.key }, ...Array.from(style, ([name, value]) => ({ name, value }))];
}

function valuesOf(element: Element): NamedValue[] {
  const { attributes } = element;
  const stated = STATE_ATTRIBUTES.filter((name) => attributes.get(name) !== undefined);
  return stated.map((name) => ({ name, value: shownValue(element, name, attributes.text(name)) }));
}

/** Unlike the pointer, this also finds what takes no clicks or sticks out of its parent. Words stand for their box. */
function topmost(element: Element, point: Point): Element | undefined {
  const inside = element.contains(point.x, point.y);
  if (!inside && element.kind === "scroll") return undefined;
  for (const child of stackingOrder(element.children).toReversed()) {
    const found = child.tag === "" ? undefined : topmost(child, point);
    if (found) return found;
  }
  return inside ? element : undefined;
}
