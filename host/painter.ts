import type { Element, Font, TemplateProblem } from "../layout/index.ts";
import type { Dialect } from "../protocol/preview/dialect.ts";
import { DrawWriter } from "../protocol/preview/write-draw.ts";
import { DrawList } from "../render/draw-list.ts";
import type { DrawOp } from "../render/draw-op.ts";
import { tagOf } from "./controls/control.ts";
import type { TreeIndex } from "./interaction/input-pass.ts";
import type { ScrolledBox } from "./interaction/scroll.ts";
import { isPopover } from "./interaction/tree-index.ts";
import type { Pictures } from "./pictures.ts";

/** What is drawn of one frame, once its input has been handled. */
export interface FrameContents {
  readonly root: Element;
  readonly tree: TreeIndex;
  readonly tooltip: Element | undefined;
  readonly scrolled: ReadonlyMap<Element, ScrolledBox>;
}

/** Draws one screen's frames. What has not changed since the last keeps its operations and its lines. */
export class Painter {
  ops: readonly DrawOp[] = [];
  /** The draw lines, in UTF-8. A later frame overwrites them. */
  lines: Uint8Array = new Uint8Array();
  missingCells: TemplateProblem[] = [];
  readonly #list: DrawList;
  readonly #writer: DrawWriter;
  readonly #pictures: Pictures;
  #contents: FrameContents | undefined;
  /** All that the last frame was drawn from. */
  #inputs: readonly unknown[] = [];

  constructor(pictures: Pictures, dialect: Dialect) {
    this.#pictures = pictures;
    this.#writer = new DrawWriter(dialect.writeReal);
    this.#list = new DrawList({
      ringBorders: dialect.ringBorders,
      isDeferred: (element) => this.#contents?.tree.modal !== undefined && isPopover(element),
      naturalSize: (source) => pictures.naturalSize(source),
      picture: (source, area, ink, { template }) => {
        const op = pictures.opFor(source, area, ink);
        if (!op) this.missingCells.push({ message: `${source}: the atlas has no such picture`, at: template?.at });
        return op;
      },
      ownOps: (element, opacity) => {
        const { draw } = tagOf(element);
        // A tag that draws itself may read an attribute, which can change without anything being placed again.
        if (draw) this.#inputs = [];
        return draw?.(element, opacity);
      },
      addScrollBar: (element, opacity, ops) => {
        const box = this.#contents?.scrolled.get(element);
        box?.bar?.draw(ops, box.offset, opacity);
      },
    });
  }

  draw(contents: FrameContents, font: Font): void {
    const { root, tree, tooltip, scrolled } = contents;
    // A tooltip and a scroll bar are new objects in each frame, so a frame that has one is always drawn.
    const bar = [...scrolled.values()].find((box) => box.bar);
    const inputs = [tree, root.placings, tooltip, bar, this.#pictures.version];
    if (inputs.every((each, index) => each === this.#inputs[index])) return;
    this.#inputs = inputs;
    this.#contents = contents;
    this.missingCells = [];
    this.ops = this.#list.draw(tooltip ? [root, tooltip] : [root], font);
    this.lines = this.#writer.write(this.ops);
  }
}
