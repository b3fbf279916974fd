import type { Attributes } from "../tree/attributes.ts";
import type { Element, Preset } from "../tree/element.ts";
import type { Pose } from "./animator.ts";
import { type Inherited, type Style, UNSTYLED } from "./style.ts";

/** What an element was like when it was last styled. The builder only writes; the styler finds changes by comparing. */
export class StyleMemo {
  attributes: Attributes | undefined = undefined;
  id = "";
  classes: readonly string[] | undefined = undefined;
  text = "";
  built: readonly Element[] | undefined = undefined;
  state = 0;
  userCount = 0;
  preset: Preset | undefined = undefined;
  parent: Inherited | undefined = undefined;
  /** Its style before motion. */
  base: Style = UNSTYLED;
  computed = false;
  pose: Pose | undefined = undefined;
}
