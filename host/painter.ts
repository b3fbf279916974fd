import type { Element, Font, TemplateProblem } from "../layout/index.ts";
import type { Dialect } from "../protocol/preview/dialect.ts";
import { DrawWriter } from "../protocol/preview/write-draw.ts";
import { DrawList } from "../render/draw-list.ts";
import type { DrawOp } from "../render/draw-op.ts";
import type { ScrolledBox } from "./interaction/scroll.ts";
import { isPopover } from "./interaction/tree-index.ts";
import type { Pictures } from "./pictures.ts";

/** What is drawn of one frame, once its input has been handled. */
export interface FrameContents {
  /** The screen, and then the tooltip if one is due. */
  readonly roots: readonly Element[];
  readonly scrolled: ReadonlyMap<Element, ScrolledBox>;
  readonly hasPopovers: boolean;
}

/** Draws one screen's frames. What has not changed since the last keeps its operations and its lines. */
export class Painter {
  ops: readonly DrawOp[] = [];
  lines = "";
  missingCells: TemplateProblem[] = [];
  readonly #list: DrawList;
  readonly #writer: DrawWriter;
  #contents: FrameContents | undefined;

  constructor(pictures: Pictures, dialect: Dialect) {
    this.#writer = new DrawWriter(dialect.writeReal);
    this.#list = new DrawList({
      ringBorders: dialect.ringBorders,
      isDeferred: (element) => this.#contents?.hasPopovers === true && isPopover(element),
      naturalSize: (source) => pictures.naturalSize(source),
      picture: (source, area, ink, { template }) => {
        const op = pictures.opFor(source, area, ink);
        if (!op) this.missingCells.push({ message: `${source}: the atlas has no such picture`, at: template?.at });
        return op;
      },
      addScrollBar: (element, opacity, ops) => {
        const box = this.#contents?.scrolled.get(element);
        box?.bar?.draw(ops, box.offset, opacity);
      },
    });
  }

  draw(contents: FrameContents, font: Font): void {
    this.#contents = contents;
    this.missingCells = [];
    this.ops = this.#list.draw(contents.roots, font);
    this.lines = this.#writer.write(this.ops);
  }
}
