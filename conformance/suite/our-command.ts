import { packagePath } from "../../platform/package-path.ts";

/** The command line that runs this package's own bin. */
export const ourCommand = (...args: string[]): string[] => [
  process.execPath,
  packagePath("dist", "understudy.js"),
  ...args,
];
