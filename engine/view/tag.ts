import type { Element, Extension, Vocabulary } from "../../layout/index.ts";
import type { Widget } from "../ui/widget.ts";

/** What the engine makes of the elements with one tag. */
export interface TagBehaviour {
  readonly widget: typeof Widget;
  /** Says what becomes of the element's words and children. By default a caption takes the place of its words. */
  extend?(element: Element, caption: string | undefined): Extension | undefined;
  /** The size of its content when the app gives it none. */
  naturalSize?(element: Element): { readonly width: number; readonly height: number | string };
  /** Whether it draws its caption on one line when the words, as laid out, do not fit. */
  readonly squeezesCaption?: boolean;
}

/** The tags, the properties and the default sheet that an engine is handed. */
export interface WidgetVocabulary extends Vocabulary {
  behaviourOf(element: Element): TagBehaviour;
}
