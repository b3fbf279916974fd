import { NORMAL_LINE_HEIGHT } from "../../layout/index.ts";
import type { Edges } from "../../layout/shapes.ts";
import { heightOf, rectAt, widthOf } from "../../layout/shapes.ts";
import { type Brush, inset } from "../ui/brush.ts";
import { PALETTE } from "../ui/palette.ts";
import { Widget } from "../ui/widget.ts";

export const MESSAGE_LINE_HEIGHT = 30;
export const MESSAGE_TITLE_HEIGHT = 40;
const MESSAGE_TOP_MARGIN = 30;

/** An element on which a stock scene draws its `lines`: a message, or the console's log. No request reports them. */
export class StockText extends Widget {
  override get hiddenState() {
    const title = this.blueprint.attribute("heading");
    return { ...(title && { title }), text: this.blueprint.attribute("lines") ?? "" };
  }

  override paint(brush: Brush, rect: Edges): void {
    const lines = this.hiddenState.text.split("\n");
    const isLog = this.blueprint.attribute("log") !== undefined;
    brush.within(rect, () => (isLog ? this.#paintLog(brush, rect, lines) : this.#paintMessage(brush, rect, lines)));
  }

  #paintMessage(brush: Brush, rect: Edges, lines: readonly string[]): void {
    const { title } = this.hiddenState;
    const row = (top: number) =>
      rectAt(rect.left, rect.top + MESSAGE_TOP_MARGIN + top, widthOf(rect), MESSAGE_LINE_HEIGHT);
    if (title) brush.text(title, row(0), PALETTE.accent, 0.5);
    for (const [index, line] of lines.entries()) {
      brush.text(line, row((title ? MESSAGE_TITLE_HEIGHT : 0) + index * MESSAGE_LINE_HEIGHT), this.blueprint.ink, 0.5);
    }
  }

  /** The latest line is at the bottom. */
  #paintLog(brush: Brush, rect: Edges, lines: readonly string[]): void {
    const height = Math.ceil(brush.fontSize * NORMAL_LINE_HEIGHT);
    const area = inset(rect, 4, 2);
    for (const [age, line] of lines
      .toReversed()
      .slice(0, Math.ceil(heightOf(area) / height))
      .entries()) {
      brush.text(line, rectAt(area.left, area.bottom - (age + 1) * height, widthOf(area), height), this.blueprint.ink);
    }
  }
}
