import { boxLines } from "../../host/describe.ts";
import type { ShownFrame } from "../../host/host.ts";
import { indexTree } from "../../host/interaction/tree-index.ts";
import { PREVIEW_FAULTS } from "../../kit/faults/preview-faults.ts";
import type { TestHost } from "../../kit/harness/create-host.ts";
import { type Element, walk } from "../../layout/index.ts";
import { dialectNamed } from "../../protocol/preview/dialect.ts";
import { readBox } from "../../protocol/preview/read-inspection.ts";
import { REQUESTS } from "../../protocol/preview/requests.ts";
import { stackingOrder } from "../../render/draw-list.ts";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import type { Picture } from "../../render/raster.ts";
import type { Box, CommandHelp, Declaration, TreeRow, WindowState } from "../api.ts";
import { HttpError } from "../server/errors.ts";
import { describeElement, describeRule } from "./describe-element.ts";
import { Changes, type Subject, type View } from "./subject.ts";

const WINDOW_NAME = "Last frame";

/** A studio may ask for any viewport. A larger one is painted to scale. */
const MAX_PICTURE_SIDE = 4096;

/** Shows the last frame that the studio was sent. It never runs one itself: that would use up the studio's input. */
export class HostSubject implements Subject {
  readonly faults = PREVIEW_FAULTS;
  private readonly hosts = new Changes();
  private readonly drawings = new Changes();
  private readonly raster = createCanvasRaster({
    pictures: new PictureFiles({ folders: ["."] }),
  });

  constructor(readonly harness: TestHost) {}

  state(): ReturnType<Subject["state"]> {
    const { host, lastFrame, ended } = this.harness;
    return {
      kind: "host",
      title: lastFrame?.root.key ?? "",
      run: this.hosts.numberOf(host),
      clock: "studio",
      paused: false,
      ended,
      frame: null,
      timeMs: (lastFrame?.time ?? 0) * 1000,
      windows: lastFrame ? [this.stateOf(lastFrame)] : [],
      mistakes: [],
    };
  }

  commands(): CommandHelp[] {
    return Object.entries(REQUESTS).map(([name, { summary, usage }]) => ({
      name,
      description: summary,
      usage,
      params: {},
    }));
  }

  view(window: string | undefined): View {
    if (window && window.toLowerCase() !== WINDOW_NAME.toLowerCase()) {
      throw new HttpError(404, `there is no open window ${window}; the open ones are: ${WINDOW_NAME}`);
    }
    const frame = this.harness.lastFrame;
    if (!frame) throw new HttpError(404, "there is no frame yet: the studio has not asked for one");
    const { root } = frame;
    return {
      png: () => this.raster.png(pictureOf(frame)),
      rows: () => Array.from(elementsOf(root), ([id, { element, depth }]) => rowOf(id, element, depth)),
      elementAt(x, y) {
        const layers = [...indexTree(root).popovers.toReversed(), root];
        const found = layers.map((layer) => topmost(layer, x, y)).find(Boolean);
        return [...elementsOf(root)].find(([, { element }]) => element === found)?.[0];
      },
      details: async (id) => {
        const element = elementsOf(root).get(id)?.element;
        if (!element) return undefined;
        const rules = frame.rulesFor(element).map(describeRule);
        return { box: boxOf(element), fields: fieldsOf(element), ...describeElement(element, rules) };
      },
    };
  }

  private stateOf({ ops, root, pointer: { x, y, buttons } }: ShownFrame): WindowState {
    return {
      name: WINDOW_NAME,
      version: String(this.drawings.numberOf(ops)),
      width: Math.max(1, root.w),
      height: Math.max(1, root.h),
      mode: "studio",
      pointer: root.contains(x, y) ? { x, y } : null,
      buttons: ["left", "right", "middle"].filter((_, bit) => buttons & (1 << bit)),
      keys: [],
    };
  }
}

function pictureOf({ ops, root }: ShownFrame): Picture {
  const scale = Math.min(1, MAX_PICTURE_SIDE / Math.max(1, root.w, root.h));
  const pixels = (side: number) => Math.max(1, Math.round(side * scale) || 1);
  return { ops, width: pixels(root.w), height: pixels(root.h), scaleX: scale, scaleY: scale, background: 0x000000 };
}

/** By key, which outlives a `load`. The `engine` dialect lets keys repeat, so a repeat is numbered. */
function elementsOf(root: Element): Map<string, { element: Element; depth: number }> {
  const elements = new Map<string, { element: Element; depth: number }>();
  walk(root, (element, depth) => {
    const { key } = element;
    elements.set(key && !elements.has(key) ? key : `${key} ${elements.size}`, { element, depth });
  });
  return elements;
}

const boxOf = ({ x, y, w, h }: Element): Box => ({ x, y, w, h });

function rowOf(id: string, element: Element, depth: number): TreeRow {
  const { tag, classes, text, enabled } = element;
  const type = [tag, ...classes].join(".");
  return { id, depth, type, name: element.id, text, box: boxOf(element), visible: true, enabled };
}

/** What `box` answers, with numbers as the protocol's document writes them. */
function fieldsOf(element: Element): Declaration[] {
  const style = readBox(boxLines(element, dialectNamed("spec")).split("\n"))?.style ?? [];
  return [{ name: "key", value: element.key }, ...Array.from(style, ([name, value]) => ({ name, value }))];
}

/** Unlike the pointer, this also finds what takes no clicks or sticks out of its parent. Words stand for their box. */
function topmost(element: Element, x: number, y: number): Element | undefined {
  const inside = element.contains(x, y);
  if (!inside && element.kind === "scroll") return undefined;
  for (const child of stackingOrder(element.children).toReversed()) {
    const found = child.tag === "" ? undefined : topmost(child, x, y);
    if (found) return found;
  }
  return inside ? element : undefined;
}
