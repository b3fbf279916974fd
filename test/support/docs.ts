import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { packagePath } from "../../platform/package-path.ts";

export const code = (text) => `\`${text}\``;
export const readPage = (name) => readFileSync(packagePath("docs", name), "utf8");

export function table(heads, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [heads, heads.map(() => "---"), ...rows].map(line).join("\n");
}

/** A written page, with what lies between each pair of `generated` markers brought up to date. */
export function expectSections(name, sections) {
  const page = readPage(name).replace(
    /(<!-- generated: (\w+) -->\n).*?(<!-- end -->)/gs,
    (_, start, section, end) => `${start}${sections[section]}\n${end}`,
  );
  return expect(page).toMatchFileSnapshot(packagePath("docs", name));
}
