const cleanUps = new Set<() => void>();

/** The latest clean-up runs first, so that a process is ended before the folder that it works in is removed. */
function runCleanUps(): void {
  for (const cleanUp of [...cleanUps].reverse()) cleanUp();
}

/** Returns a function that runs `cleanUp` once. If nobody has called it when this process exits, it runs then. */
export function atExit(cleanUp: () => void): () => void {
  const runOnce = (): void => {
    if (!cleanUps.delete(runOnce)) return;
    if (cleanUps.size === 0) process.off("exit", runCleanUps);
    cleanUp();
  };
  if (cleanUps.size === 0) process.once("exit", runCleanUps);
  cleanUps.add(runOnce);
  return runOnce;
}
