import { type FSWatcher, statSync } from "node:fs";
import { watchForFile } from "../../platform/watch.ts";
import { REQUEST_FILE } from "../../protocol/robot/file-names.ts";

/** A watcher can miss events, and goes silent when its folder is made anew, so a slow check runs beside it. */
const CHECK_MS = 250;

interface FolderWatch {
  /** Called when the request file may have changed. Without it, only the folder itself is watched. */
  readonly onRequest: (() => void) | undefined;
  onFolderGone(): void;
}

function identityOf(folder: string): string | undefined {
  try {
    const { ino, birthtimeMs } = statSync(folder);
    return `${ino} ${birthtimeMs}`;
  } catch {
    return undefined;
  }
}

/** Keeps the process alive until the function it returns is called. */
export function watchFolder(folder: string, { onRequest, onFolderGone }: FolderWatch): () => void {
  let watcher: FSWatcher | undefined;
  let watched: string | undefined;

  function follow(): void {
    const identity = identityOf(folder);
    if (identity === watched) return;
    watched = identity;
    watcher?.close();
    if (!identity) onFolderGone();
    else if (onRequest) watcher = watchForFile(folder, REQUEST_FILE, onRequest);
  }

  follow();
  const timer = setInterval(() => {
    follow();
    onRequest?.();
  }, CHECK_MS);
  return () => {
    clearInterval(timer);
    watcher?.close();
  };
}
