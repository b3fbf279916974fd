import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { packagePath } from "../../platform/package-path.ts";
import { DIALECT_NAMES } from "../../protocol/dialect-table.ts";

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

/** A protocol's differences, with a column for each dialect. A cell that repeats the one on its left is an arrow. */
export function dialectTable(differences) {
  const row = (difference) => {
    const cells = DIALECT_NAMES.map((name) => difference[name][1]);
    return [difference.topic, ...cells.map((cell, index) => (cell === cells[index - 1] ? "← the same" : cell))];
  };
  return table(["", ...DIALECT_NAMES.map(code)], Object.values(differences).map(row));
}
