import { DiskAppFolder } from "../../engine/node/app-folder.ts";
import { launchEngine } from "../../engine/node/launch.ts";
import type { Size } from "../../layout/shapes.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { didYouMean } from "../../protocol/nearest.ts";
import { sameName } from "../../protocol/text.ts";
import { check } from "../check/check.ts";
import { UNCLOSED_RULE } from "../check/mistakes.ts";
import type { Painting } from "./paint.ts";
import { jsonText, type RenderOptions } from "./render-options.ts";

/** Long enough for a scene to have faded in. */
const ARRIVAL_MS = 300;

const COMPONENT_OPTIONS = [
  "calls",
  "locale",
  "components",
  "requests",
  "font",
  "atlas",
  "pictures",
  "background",
] as const;

/** Starts a fake game, shows one of its scenes, and paints that scene's window as a screenshot would. */
export async function renderScene(app: string, options: RenderOptions): Promise<Painting> {
  const { dialect = "latest", viewport, scale = 1, time = 0, model } = options;
  const misplaced = COMPONENT_OPTIONS.find((name) => options[name] !== undefined);
  if (misplaced) throw new SetupError(`--${misplaced} is for a ludic component, and ${app} is a fake game`);
  const folder = new DiskAppFolder(app);
  const { windowName, scene } = sceneNamed(folder, options.scene);
  const fields = model === undefined ? undefined : modelOf(model);

  const found = check(app).mistakes;
  const mistakes = found.map(({ text }) => text);
  const onProblem = ({ message }: { message: string }): void => {
    // The engine names a file by its path in the app, and `check` by its whole path.
    const [file = ""] = message.split(":");
    const followsOn = found.some((known) => known.message === UNCLOSED_RULE && known.file.endsWith(file));
    if (!followsOn && !mistakes.some((known) => known.includes(message))) mistakes.push(message);
  };
  const { engine, createRaster, stop } = await launchEngine({
    app,
    dialect,
    clock: "manual",
    virtual: true,
    onProblem,
  });
  try {
    const window = engine.window(windowName);
    if (!window.isOpen) window.open();
    if (viewport) window.resize({ width: pixels(viewport.width / scale), height: pixels(viewport.height / scale) });
    if (scene !== undefined) {
      if (fields) engine.script.scene(scene).set(fields);
      if (engine.script.scene(scene).status !== "active") {
        engine.script.switchTo(scene);
        engine.advance(ARRIVAL_MS);
      }
    }
    engine.advance(time * 1000);
    if (engine.hasEnded || !window.isOpen) throw new SetupError(`${app}: the window closed before it could be painted`);

    const shown = window.picture();
    const magnified = (size: Size) => ({ width: pixels(size.width * scale), height: pixels(size.height * scale) });
    const png = createRaster().png({
      ...shown,
      ...magnified(shown),
      renderSize: magnified(shown.renderSize ?? shown),
      scaleX: shown.scaleX * scale,
      scaleY: shown.scaleY * scale,
    });
    return { png, mistakes, inputs: folder.pictures.pathsIn(shown.ops) };
  } finally {
    stop();
  }
}

const pixels = (length: number): number => Math.max(1, Math.round(length));

/** With no name, the scene that the main window starts with. */
function sceneNamed(
  folder: DiskAppFolder,
  wanted: string | undefined,
): { windowName: string | undefined; scene: string | undefined } {
  const { windows } = folder.readManifest();
  const scenes = windows.flatMap((window) =>
    window.scenes.map((scene) => ({ windowName: window.name, scene: scene.name })),
  );
  if (wanted === undefined)
    return { windowName: undefined, scene: windows[0]?.scenes.find(({ status }) => status === "active")?.name };
  const found = scenes.find(({ scene }) => sameName(scene, wanted));
  if (found) return found;
  const names = scenes.map(({ scene }) => scene);
  throw new SetupError(
    `${folder.manifestPath} has no scene ${wanted}${didYouMean(wanted, names) || `; it has ${names.join(", ")}`}`,
  );
}

function modelOf(model: NonNullable<RenderOptions["model"]>): Record<string, unknown> {
  const [origin, text] = jsonText("model", model);
  try {
    const fields = JSON.parse(text);
    if (typeof fields !== "object" || fields === null || Array.isArray(fields))
      throw new Error("it must be a JSON object");
    return fields;
  } catch (cause) {
    throw new SetupError(`${origin}: ${(cause as Error).message}`, { cause });
  }
}
