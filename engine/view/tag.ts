import type { Element, Extension, Vocabulary } from "../../layout/index.ts";
import type { Fields } from "../../protocol/robot/write-answers.ts";
import type { Widget } from "../ui/widget.ts";

/** What the engine makes of the elements with one tag. */
export interface TagBehaviour {
  readonly widget: typeof Widget;
  /** The `layout:` block of a widget that arranges its children itself. */
  readonly layouter?: Fields;
  /** Says what becomes of the element's words and children. By default a caption takes the place of its words. */
  extend?(element: Element, caption: string | undefined): Extension | undefined;
  /** The size of its content when the app gives it none. */
  naturalSize?(element: Element): { readonly width: number; readonly height: number | string };
  /** Whether it draws its caption on one line when the words, as laid out, do not fit. */
  readonly squeezesCaption?: boolean;
}

/** The tags, the properties and the default sheet that an engine is handed. */
export interface WidgetVocabulary extends Vocabulary {
  /** The tags that give way to an app's own component of the same name. */
  readonly yieldingTags: readonly string[];
  behaviourOf(element: Element): TagBehaviour;
}
