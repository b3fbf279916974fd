import type { FSWatcher } from "node:fs";
import { dirname, join } from "node:path";
import { DiskAppFolder } from "../engine/node/app-folder.ts";
import { describeFailure } from "../platform/disk.ts";
import { watchRealFolder } from "../platform/watch.ts";

/** An editor saves in several steps. It is taken to be done this long after the last. */
const SETTLE_MS = 40;

const UI_FILE = /\.(xml|lss)$/i;
const APP_FILE = /\.(xml|lss|json|[cm]?js|png|jpe?g|webp|avif|gif|bmp|svg)$/i;

/**
 * Calls `onEdit` after an app's files change, saying whether a template or a sheet was among them. It watches folders,
 * since a file's own watcher is lost when an editor saves by renaming. Returns the function that stops watching.
 */
export function watchApp(
  app: string,
  onEdit: (changesUi: boolean) => void,
  onProblem: (message: string) => void,
): () => void {
  let watchers: FSWatcher[] = [];
  let changesUi = false;
  let timer: NodeJS.Timeout | undefined;

  function stop(): void {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
    watchers = [];
  }

  /** The folders are listed afresh after each edit, which may have begun to import from another folder. */
  function start(): void {
    stop();
    try {
      const files = new DiskAppFolder(app).list().filter((file) => APP_FILE.test(file));
      for (const folder of new Set([".", ...files.map(dirname)])) {
        watchers.push(watchRealFolder(join(app, folder), onChange).on("error", complain));
      }
    } catch (error) {
      complain(error);
    }
  }

  function onChange(_event: string, name: string | null): void {
    if (name !== null && !APP_FILE.test(name)) return;
    changesUi ||= name === null || UI_FILE.test(name);
    clearTimeout(timer);
    timer = setTimeout(() => {
      start();
      onEdit(changesUi);
      changesUi = false;
    }, SETTLE_MS);
  }

  function complain(error: unknown): void {
    onProblem(`edits to ${app} will not show by themselves: ${describeFailure(error)}`);
  }

  start();
  return stop;
}
