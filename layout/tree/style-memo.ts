import { type Inherited, type Preset, type Style, UNSTYLED } from "../style/style.ts";
import type { Attributes } from "../template/attributes.ts";

/** An element's style with its motion applied. It is kept so that a finished animation is no more work. */
interface AnimatedStyle {
  /** The animation's values as text, to compare with the next frame's. */
  readonly signature: string;
  readonly animated: Style;
  shown: Style;
}

/** What an element was like when it was last styled. The builder only writes; the styler finds changes by comparing. */
export class StyleMemo {
  attributes: Attributes | undefined = undefined;
  id = "";
  classes: readonly string[] | undefined = undefined;
  text = "";
  built: readonly object[] | undefined = undefined;
  state = 0;
  componentTagCount = 0;
  preset: Preset | undefined = undefined;
  parent: Inherited | undefined = undefined;
  /** The cascaded style, before any motion. */
  base: Style = UNSTYLED;
  computed = false;
  motion: AnimatedStyle | undefined = undefined;
}
