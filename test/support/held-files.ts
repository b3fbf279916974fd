import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { onTestFinished, vi } from "vitest";

/**
 * Makes the disk refuse, as Windows does, to delete, rename or replace `path`: for `refusals` tries, or until the function
 * that it returns is called.
 */
export function holdFile(path: string, refusals = Infinity) {
  let left = refusals;
  const spies = ["unlinkSync", "renameSync", "rmSync"].map((name) => {
    const original = fs[name];
    return vi.spyOn(fs, name).mockImplementation((...args) => {
      if (!args.includes(path) || left-- <= 0) return original(...args);
      throw Object.assign(new Error("held"), { code: name === "renameSync" ? "EPERM" : "EBUSY" });
    });
  });
  const letGo = () => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  };
  syncBuiltinESMExports();
  onTestFinished(letGo);
  return letGo;
}
