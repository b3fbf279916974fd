import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { packagePath } from "../../platform/package-path.ts";
import { runCommand } from "../support/command.ts";
import { PAGES, textOf } from "../support/pages.ts";

it.each([...PAGES, "CHANGELOG.md"])("%s links only to what exists", (page) => {
  const anchorsOf = (path: string) =>
    Array.from(textOf(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = Array.from(textOf(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)).filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(packagePath(path)) || (anchor !== "" && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it("--help names the three guides, which exist", async () => {
  const guides = (await runCommand("--help")).stdout.match(/docs\/[\w-]+\.md/g);
  expect(guides).toHaveLength(3);
  expect(PAGES).toEqual(expect.arrayContaining(guides));
});
