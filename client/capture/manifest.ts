import type { Size } from "../../layout/shapes.ts";
import type { WindowInfo } from "../robot/read-state.ts";
import { nodesOf } from "../robot/ui-tree.ts";
import type { CapturedScene, GameSnapshot } from "./snapshot.ts";

/** Windows cannot have files of these names. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/i;
const MAX_NAME_CHARACTERS = 60;

/** Names each scene's template after the scene, changed as needed to be a safe file name on every system. */
export function templateNames(scenes: readonly CapturedScene[]): Map<CapturedScene, string> {
  const taken = new Set<string>();
  const names = new Map<CapturedScene, string>();
  for (const scene of scenes.filter((each) => each.root && !stockNameOf(each))) {
    const words = scene.name.slice(0, MAX_NAME_CHARACTERS).match(/\w+/g) ?? [];
    const joined = words.join("_").replace(/^./, (first) => first.toUpperCase());
    const stem = /^[A-Z]/.test(joined) && !DEVICE_NAME.test(joined) ? joined : `Scene${joined}`;
    let name = stem;
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}_${count}`;
    taken.add(name.toLowerCase());
    names.set(scene, name);
  }
  return names;
}

/** The scenes that the engine itself adds to a game, by their names in `stock`. */
const STOCK_SCENES = [
  { stock: "loading", name: "TLoadingScene", class: "TLoadingScene" },
  { stock: "message", name: "MessageScene", class: "TMessageScene" },
  { stock: "console", name: "CONSOLE", class: "TConsoleScene" },
];

/** What `stock` calls the scene, if it is one of the engine's own and at rest. */
function stockNameOf(scene: CapturedScene): string | undefined {
  const isAtRest = scene.status === "frozen" && !scene.wasUsed;
  return STOCK_SCENES.find(({ name, class: className }) => isAtRest && name === scene.name && className === scene.class)
    ?.stock;
}

/** The fields of `app.json`. Most are left out when they have their default value. */
export function manifestOf({ window, scenes }: GameSnapshot, templates: ReadonlyMap<CapturedScene, string>): object {
  const entriesIn = (name: string | undefined) =>
    scenes
      .filter((scene) => scene.window?.name === name && !stockNameOf(scene))
      .map((scene) => sceneEntry(scene, templates.get(scene)));
  const stock = scenes.flatMap((scene) => stockNameOf(scene) ?? []);
  const main = {
    name: window.name,
    ...window.client,
    dpi: window.dpi,
    ...surfaceOf(window),
    stock: stock.length > 0 ? stock : undefined,
    scenes: entriesIn(undefined),
  };
  const others = new Map<string, object>();
  for (const { window: other, root } of scenes) {
    if (!other || others.has(other.name)) continue;
    const { name, isOpenAtFirst: open } = other;
    others.set(name, { name, width: root?.width, height: root?.height, open, scenes: entriesIn(name) });
  }
  return { windows: [main, ...others.values()] };
}

function sceneEntry(scene: CapturedScene, template: string | undefined): object {
  const presences = nodesOf([scene]).flatMap(({ presence }) => presence ?? []);
  return {
    name: scene.name,
    class: scene.class || undefined,
    ui: template === scene.name ? undefined : (template ?? false),
    status: scene.status,
    zOrder: scene.zOrder || undefined,
    frequency: scene.frequency || undefined,
    fullscreen: scene.fullscreen ? undefined : false,
    modal: scene.isModal === scene.fullscreen ? scene.isModal : undefined,
    model:
      presences.length > 0
        ? Object.fromEntries(presences.map(({ variable, atFirst }) => [variable, atFirst]))
        : undefined,
  };
}

const ASPECT_TOLERANCE = 0.01;
/** From this DPI up, a canvas that follows the window has a `screenScale` above 1. */
const SCALING_DPI = 110;

const sameSize = (a: Size, b: Size): boolean => a.width === b.width && a.height === b.height;

/** The fields of `app.json` that give the same canvas and `displayRect` at the window's present size. */
function surfaceOf({ client, canvas, displayRect, dpi, screenScale }: WindowInfo): object {
  const picture = { width: displayRect.right - displayRect.left, height: displayRect.bottom - displayRect.top };
  const followsWindow = sameSize(canvas, client) && (dpi < SCALING_DPI || screenScale !== 1);
  if (followsWindow && sameSize(picture, client)) return {};

  const stretch = picture.width / picture.height / (canvas.width / canvas.height);
  const distorted = Math.abs(stretch - 1) > ASPECT_TOLERANCE;
  const [spareWidth, spareHeight] = [client.width - picture.width, client.height - picture.height];
  if (!distorted && Math.min(spareWidth, spareHeight) === 0) return { canvas, fit: "keepAspect" };
  if (sameSize(picture, client)) return { canvas, fit: "fill", allowDistortion: true };
  return { canvas, render: picture, fit: "center", allowDistortion: distorted || undefined };
}
