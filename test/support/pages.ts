import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../../platform/package-path.ts";

/** Every page of the manual, by its path in the package. */
export const PAGES = [
  "README.md",
  ...readdirSync(packagePath("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
export const textOf = (page: string) => readFileSync(packagePath(page), "utf8");

/** The fenced blocks of one language on a page. */
export const blocksOf = (page: string, language: string) =>
  Array.from(textOf(page).matchAll(/^```(\w*)\n(.*?)^```/gms)).flatMap(([, own, block]) =>
    own === language ? block : [],
  );

/** The files that a page tells its reader to write. */
export const filesOn = (page: string, folder = "") =>
  Array.from(textOf(page).matchAll(/^`([\w.]+)`:\n\n```\w*\n(.*?)```/gms), ([, name, text]) => [folder + name, text]);
