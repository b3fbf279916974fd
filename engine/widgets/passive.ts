import type { DrawOp } from "../../render/draw-op.ts";
import { ELEMENT_TRAITS, type Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";

const LABEL_TRAITS: Traits = { ...ELEMENT_TRAITS, signals: "major" };
const IMAGE_TRAITS: Traits = { ...ELEMENT_TRAITS, opaque: false };

export class Label extends Widget {
  override readonly engineClass = "TUILabel";
  protected override readonly defaults = LABEL_TRAITS;
  /** How far above its usual place the text is drawn. */
  textRise = 0;

  override styleOps(): readonly DrawOp[] {
    const ops = super.styleOps();
    return this.textRise ? ops.map((op) => (op.kind === "text" ? { ...op, y: op.y - this.textRise } : op)) : ops;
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

/** A scene's root. It has no state of its own: all that it reports is its scene's. */
export class Root extends Widget {
  protected override ownTraits(): Partial<Traits> {
    const { name, status, zOrder, fullscreen } = this.scene;
    const active = status === "active";
    const { anchors } = ELEMENT_TRAITS;
    return { name, visible: active, enabled: active, order: zOrder, opaque: fullscreen, anchors };
  }
}
