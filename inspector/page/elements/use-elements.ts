import { useMemo } from "preact/hooks";
import type { ElementDetails, TreeRow, WindowState } from "../../api.ts";
import { get } from "../requests.ts";
import { useLatest } from "../use-latest.ts";
import { type Outline, outlineOf } from "./outline.ts";

/** A large tree costs the engine more than a picture does, and need not keep up with an animation. */
const TREE_REST = 8;
const DETAILS_REST = 4;

/** A window's elements and the details of one of them, kept up to date. */
export function useElements(
  window: WindowState | undefined,
  id: string | undefined,
): { outline: Outline; details: ElementDetails | undefined } {
  const query = { window: window?.name ?? "" };
  const moment = window && `${window.name} ${window.version}`;
  const tree = useLatest(moment, () => get<{ elements: TreeRow[] }>("tree", query), TREE_REST);
  const outline = useMemo(() => outlineOf(tree?.elements ?? []), [tree]);
  const details = useLatest(
    id !== undefined && outline.has(id) ? `${moment} ${id}` : undefined,
    () => get<ElementDetails>("element", { ...query, id: id ?? "" }),
    DETAILS_REST,
  );
  return { outline, details };
}
