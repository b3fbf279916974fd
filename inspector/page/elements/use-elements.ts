import { useMemo } from "preact/hooks";
import type { ElementDetails } from "../../api.ts";
import { type Branch, type Choice, chosenIn, type Outline, outlineOf } from "../../outline.ts";
import type { ShownWindow } from "../shown-window.ts";
import { useLatest } from "../use-latest.ts";

/** A large tree costs the engine more than a picture does, and need not keep up with an animation. */
const TREE_REST = 8;
const DETAILS_REST = 4;

interface Elements {
  readonly outline: Outline;
  readonly selected: Branch | undefined;
  readonly details: ElementDetails | undefined;
}

/** A window's elements and the details of the chosen one, kept up to date. */
export function useElements(window: ShownWindow | undefined, choice: Choice | undefined): Elements {
  const rest = (factor: number) => (window?.isLive ? factor : 0);
  const rows = useLatest(window?.key, async () => window?.rows(), rest(TREE_REST));
  const outline = useMemo(() => outlineOf(rows ?? []), [rows]);
  const selected = useMemo(() => choice && chosenIn(outline, choice), [outline, choice?.id, choice?.name]);
  const id = selected?.row.id;
  const details = useLatest(id && `${window?.key} ${id}`, async () => window?.details(id ?? ""), rest(DETAILS_REST));
  return { outline, selected, details };
}
