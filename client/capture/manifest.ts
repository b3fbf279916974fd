import type { Size } from "../../layout/shapes.ts";
import type { WindowInfo } from "../robot/read-state.ts";
import type { CapturedScene, Snapshot } from "./snapshot.ts";

/** Windows cannot have files of these names. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/i;
const MAX_NAME_CHARACTERS = 60;

/** Names each scene's template after the scene, changed as needed to be a safe file name on every system. */
export function templateNames(scenes: readonly CapturedScene[]): Map<CapturedScene, string> {
  const taken = new Set<string>();
  const names = new Map<CapturedScene, string>();
  for (const scene of scenes.filter(({ root }) => root)) {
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

/** The text of `app.json`. Most fields are left out when they have their default value. */
export function writeManifest(
  { window, scenes, modal }: Snapshot,
  templates: ReadonlyMap<CapturedScene, string>,
): string {
  const entries = scenes.map((scene) => {
    const template = templates.get(scene) ?? false;
    const isModal = scene.name === modal;
    return {
      name: scene.name,
      class: scene.class,
      ui: template === scene.name ? undefined : template,
      status: scene.status,
      zOrder: scene.zOrder || undefined,
      frequency: scene.frequency || undefined,
      fullscreen: scene.fullscreen ? undefined : false,
      // Whether a scene would be modal shows only while it is active.
      modal: scene.status === "active" && isModal === scene.fullscreen ? isModal : undefined,
    };
  });
  const main = { name: window.name, ...window.client, dpi: window.dpi, ...surfaceOf(window), scenes: entries };
  return `${JSON.stringify({ windows: [main] }, undefined, 2)}\n`;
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
