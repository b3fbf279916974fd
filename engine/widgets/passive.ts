import type { DrawOp } from "../../render/draw-op.ts";
import { ELEMENT_TRAITS, type Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";

const LABEL_TRAITS: Traits = { ...ELEMENT_TRAITS, signals: "major" };
const IMAGE_TRAITS: Traits = { ...ELEMENT_TRAITS, opaque: false };

export class Label extends Widget {
  override readonly engineClass = "TUILabel";
  protected override readonly defaults = LABEL_TRAITS;
  /** `textRise` is how far above its usual place the text is drawn. */
  readonly look = this.track({ textRise: 0 });

  override styleOps(): readonly DrawOp[] {
    const ops = super.styleOps();
    const { textRise } = this.look;
    return textRise ? ops.map((op) => (op.kind === "text" ? { ...op, y: op.y - textRise } : op)) : ops;
  }
}

export class Image extends Widget {
  override readonly engineClass = "TUIImage";
  protected override readonly defaults = IMAGE_TRAITS;
}

/** Makes the toggles directly inside it exclude one another. */
export class GroupBox extends Widget {
  override readonly engineClass = "TUIGroupBox";
}
