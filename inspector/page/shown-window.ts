import type { Point } from "../../layout/shapes.ts";
import type { ElementDetails, TreeRow, WindowSummary } from "../api.ts";
import { outlineOf, topmostAt } from "../outline.ts";
import type { Archive } from "./past/archive.ts";
import { paintWindow } from "./past/paint.ts";
import type { PastWindow } from "./past/replay.ts";
import { get, getBlob } from "./requests.ts";

/** A window on the page. The panes show it in the same way whether it is live or recorded. */
export interface ShownWindow {
  readonly state: WindowSummary;
  readonly isLive: boolean;
  readonly lacksPluginLines: boolean;
  /** Changes whenever the picture or the elements may have. */
  readonly key: string;
  picture(): Promise<ImageBitmap>;
  rows(): Promise<readonly TreeRow[]>;
  details(id: string): Promise<ElementDetails | undefined>;
  elementAt(point: Point): Promise<string | undefined>;
}

export function liveWindow(state: WindowSummary): ShownWindow {
  const window = state.name;
  return {
    state,
    isLive: true,
    lacksPluginLines: false,
    key: `live ${window} ${state.version}`,
    picture: () => getBlob("picture.png", { window }).then(createImageBitmap),
    rows: async () => (await get<{ elements: TreeRow[] }>("tree", { window })).elements,
    details: (id) => get("element", { window, id }),
    elementAt: async (point) => (await get<{ id: string | null }>("pick", { window, ...point })).id ?? undefined,
  };
}

export function pastWindow(window: PastWindow, archive: Archive): ShownWindow {
  const { state, elements } = window;
  const rows = () => elements.map(({ row }) => row);
  return {
    state,
    isLive: false,
    lacksPluginLines: window.ops.some(({ kind }) => kind === "foreign"),
    key: `past ${state.name} ${state.version}`,
    picture: () => paintWindow(window, archive),
    rows: async () => rows(),
    details: async (id) => elements.find(({ row }) => row.id === id)?.details,
    elementAt: async (point) => topmostAt(outlineOf(rows()), point)?.row.id,
  };
}
