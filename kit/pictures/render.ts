import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isFolder } from "../../platform/find-file.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { appAround, withForwardSlashes } from "../check/component-files.ts";
import type { Painting } from "./paint.ts";
import type { RenderOptions } from "./render-options.ts";

/** An hour, which a fake game runs through in a few seconds. */
const MAX_SECONDS = 3600;
const MAX_SCALE = 64;

/**
 * Paints a ludic component, given its template, or a scene of a fake game, given the app folder or the scene's template.
 * A mistake in a template is listed beside the picture. Input that cannot be painted at all is a `SetupError`.
 */
export async function render(path: string, options: RenderOptions = {}): Promise<Painting> {
  const { time = 0, scale = 1 } = options;
  if (!(time >= 0 && time <= MAX_SECONDS)) throw new SetupError(`--time: expected seconds from 0 to ${MAX_SECONDS}`);
  if (!(scale > 0 && scale <= MAX_SCALE))
    throw new SetupError(`--scale: expected a number above 0, up to ${MAX_SCALE}`);
  const game = await gameAt(path);
  try {
    if (game)
      return await (await import("./render-scene.ts")).renderScene(game.app, {
        ...options,
        scene: options.scene ?? game.scene,
      });
    if (options.scene !== undefined)
      throw new SetupError(`--scene is for a fake game, and ${path} is not an app folder`);
    return await (await import("./render-component.ts")).renderComponent(path, options);
  } catch (cause) {
    throw cause instanceof RangeError ? new SetupError(cause.message, { cause }) : cause;
  }
}

/** The app folder that a path names, with the scene if it is a scene's template. */
async function gameAt(path: string): Promise<{ app: string; scene?: string } | undefined> {
  if (!existsSync(path)) throw new SetupError(`cannot read ${path}: no such file or directory`);
  if (basename(path) === "app.json") return { app: dirname(path) };
  if (isFolder(path)) {
    if (existsSync(join(path, "app.json"))) return { app: path };
    throw new SetupError(`${path} is a folder with no app.json; name a component's .xml file, or an app folder`);
  }
  const app = appAround(path);
  if (app === undefined) return undefined;
  const { DiskAppFolder } = await import("../../engine/node/app-folder.ts");
  const template = withForwardSlashes(relative(app, path)).toLowerCase();
  const scenes = new DiskAppFolder(app).readManifest().windows.flatMap((window) => window.scenes);
  const scene = scenes.find(({ ui }) => `${ui}.xml`.toLowerCase() === template);
  return scene && { app, scene: scene.name };
}
