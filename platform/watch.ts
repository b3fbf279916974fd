import { type FSWatcher, realpathSync, type WatchListener, watch } from "node:fs";

/**
 * Watches a folder without keeping the process alive. It uses the folder's real path, since on Windows libuv can abort
 * the process when given a short one such as `RUNNER~1`.
 */
export function watchRealFolder(folder: string, listener: WatchListener<string>): FSWatcher {
  return watch(realpathSync.native(folder), { persistent: false }, listener);
}

/**
 * Calls `onChange` when the file `name`, in any letter case, may have changed. Some disks have no watchers and others
 * miss events, so the caller must poll as well.
 */
export function watchForFile(folder: string, name: string, onChange: () => void): FSWatcher | undefined {
  try {
    const watcher = watchRealFolder(folder, (_event, changed) => {
      if (changed === null || changed.toLowerCase() === name.toLowerCase()) onChange();
    });
    return watcher.on("error", () => watcher.close());
  } catch {
    return undefined;
  }
}
