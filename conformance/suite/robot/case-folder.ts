import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A run that is interrupted removes these as it exits. */
const inUse = new Set<string>();
function removeAll(): void {
  for (const folder of inUse) removeCaseFolder(folder);
}

export function makeCaseFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "understudy-case-"));
  if (inUse.size === 0) process.once("exit", removeAll);
  inUse.add(folder);
  return folder;
}

export function removeCaseFolder(folder: string): void {
  inUse.delete(folder);
  if (inUse.size === 0) process.off("exit", removeAll);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
