import type { FSWatcher } from "node:fs";
import { dirname, join } from "node:path";
import { DiskAppFolder } from "../engine/node/app-folder.ts";
import { describeFailure } from "../platform/disk.ts";
import { watchRealFolder } from "../platform/watch.ts";

/** An editor saves in several steps, and this long after the last it is done. */
const SETTLE_MS = 40;

const UI_FILE = /\.(xml|lss)$/i;

/**
 * Calls `onEdit` after an app's templates or sheets change. It watches folders, since a file's own watcher is lost when
 * an editor saves by renaming another over it. Returns the function that stops watching.
 */
export function watchApp(app: string, onEdit: () => void, onProblem: (message: string) => void): () => void {
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;

  function stop(): void {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
    watchers = [];
  }

  /** Afresh after each edit, which may have begun to import from another folder. */
  function start(): void {
    stop();
    try {
      const files = new DiskAppFolder(app).list().filter((file) => UI_FILE.test(file));
      for (const folder of new Set([".", ...files.map(dirname)])) {
        watchers.push(watchRealFolder(join(app, folder), onChange).on("error", complain));
      }
    } catch (error) {
      complain(error);
    }
  }

  function onChange(_event: string, name: string | null): void {
    if (name !== null && !UI_FILE.test(name)) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      start();
      onEdit();
    }, SETTLE_MS);
  }

  function complain(error: unknown): void {
    onProblem(`edits to ${app} will not show by themselves: ${describeFailure(error)}`);
  }

  start();
  return stop;
}
