import { ELEMENT_TRAITS, type Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";

/** A scene's root. It has no state of its own: all that it reports is its scene's. */
export class Root extends Widget {
  /** The name and the flags come from the scene, whatever the template's root element says. */
  protected override ownTraits(): Partial<Traits> {
    const { name, isActive, zOrder, fullscreen } = this.scene;
    const { anchors } = ELEMENT_TRAITS;
    return { name, visible: isActive, enabled: isActive, order: zOrder, opaque: fullscreen, anchors };
  }
}
