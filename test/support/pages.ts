import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../../platform/package-path.ts";

/** Every page of the manual, by its path in the package. */
export const PAGES = [
  "README.md",
  ...readdirSync(packagePath("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
export const textOf = (page: string) => readFileSync(packagePath(page), "utf8");
