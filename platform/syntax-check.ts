import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

/** The first mistake in a module's syntax. The error that `import` throws does not say where it is. */
export function syntaxMistakeIn(path: string): { line: number; column: number; message: string } | undefined {
  const { status, stderr } = spawnSync(process.execPath, ["--check", resolve(path)], { encoding: "utf8" });
  if (status === 0) return undefined;
  // Node prints the file and line, the line's text, a caret under the mistake, and then the error.
  const [, line = "1", indent = ""] = /:(\d+)\r?\n.*\r?\n([ \t]*)/.exec(stderr) ?? [];
  const message = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? "Node cannot read this script";
  return { line: Number(line), column: indent.length + 1, message };
}
