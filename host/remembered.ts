import type { Element } from "../layout/index.ts";
import type { Memory } from "./interaction/memory.ts";

/** What the host remembers of an element between frames, for a person to read. */
export function rememberedOf(element: Element, memory: Memory): Record<string, string | number | boolean> {
  const { key, attributes } = element;
  const { focus, listening, draft, editing, scrollOffsets } = memory;
  const scrolled = element.kind === "scroll" ? scrollOffsets.get(key) : undefined;
  if (focus !== key) return scrolled ? { scrolled } : {};
  const { caret, start, end } = editing.selectionIn(attributes.text("value"));
  return {
    focused: true,
    ...(editing.owner === key && { caret, selection: `${start}..${end}`, menuOpen: editing.menu?.key === key }),
    ...(draft?.key === key && { typed: draft.text }),
    ...(listening === key && { waitingForKey: true }),
    ...(scrolled && { scrolled }),
  };
}
