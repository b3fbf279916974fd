import { namedValues } from "../../../kit/trace/named-values.ts";
import type { NamedValue, RecordedElement, TreeRow, WindowSummary } from "../../api.ts";
import type { PastWindow } from "./replay.ts";

/** How one element, or a window's own input, differs between two moments. */
export interface Change {
  readonly window: string;
  /** Undefined if the change is the window's own. */
  readonly row?: TreeRow;
  readonly what: "appeared" | "went" | readonly FieldChange[];
}

export interface FieldChange {
  readonly name: string;
  readonly before: string;
  readonly after: string;
}

/** These fields repeat another, or follow from a change to an ancestor. */
const DERIVED = /Internal$|Effective$|^(position|size|clientSize|childCount)$/;

/** The changes to elements come first, as they say more than the pointer's move does. */
export function changesBetween(before: readonly PastWindow[], after: readonly PastWindow[]): Change[] {
  const namesake = (windows: readonly PastWindow[], name: string) => windows.find(({ state }) => state.name === name);
  const closed = before.filter(({ state }) => !namesake(after, state.name));
  return [
    ...closed.map(({ state }): Change => ({ window: state.name, what: "went" })),
    ...after.flatMap((now): Change[] => {
      const window = now.state.name;
      const then = namesake(before, window);
      if (!then) return [{ window, what: "appeared" }];
      const own = { window, what: differences(inputOf(then.state), inputOf(now.state)) };
      return [...elementChanges(window, then.elements, now.elements), own].filter(({ what }) => what.length > 0);
    }),
  ];
}

function elementChanges(
  window: string,
  before: readonly RecordedElement[],
  after: readonly RecordedElement[],
): Change[] {
  const gone = new Map(before.map((element) => [element.row.id, element]));
  const changes = after.flatMap((now): Change[] => {
    const then = gone.get(now.row.id);
    gone.delete(now.row.id);
    if (then === now) return [];
    return [{ window, row: now.row, what: then ? elementDifferences(then, now) : "appeared" }];
  });
  return [...changes, ...Array.from(gone.values(), ({ row }): Change => ({ window, row, what: "went" }))];
}

function elementDifferences(then: RecordedElement, now: RecordedElement): FieldChange[] {
  // Another engine is not asked for every element's fields, and fields that were not asked for have not changed.
  const hasFields = [then, now].every(({ details }) => details.fields.length > 0);
  const valuesOf = ({ row: { text, box, visible, enabled }, details }: RecordedElement): NamedValue[] => {
    const fields = hasFields ? details.fields.filter(({ name }) => !DERIVED.test(name)) : [];
    const inRow = namedValues({ text, box: `${box.x},${box.y} ${box.w}x${box.h}`, visible, enabled });
    // The fields of `ui.element` have all that the row has. A host's do not.
    return [...details.state, ...(fields.some(({ name }) => name === "globalRect") ? [] : inRow), ...fields];
  };
  return differences(valuesOf(then), valuesOf(now));
}

function inputOf({ mode, minimized, pointer, buttons, keys, width, height }: WindowSummary): NamedValue[] {
  const at = pointer ? `${pointer.x},${pointer.y}` : "outside";
  return namedValues({ mode, minimized, pointer: at, buttons, keys, canvas: `${width}x${height}` });
}

function differences(before: readonly NamedValue[], after: readonly NamedValue[]): FieldChange[] {
  const [then, now] = [before, after].map((values) => new Map(values.map(({ name, value }) => [name, value])));
  return [...new Set([...after, ...before].map(({ name }) => name))]
    .map((name) => ({ name, before: then?.get(name) ?? "", after: now?.get(name) ?? "" }))
    .filter((field) => field.before !== field.after);
}
