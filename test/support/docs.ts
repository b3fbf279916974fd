import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { packagePath } from "../../platform/package-path.ts";
import { DIALECT_NAMES } from "../../protocol/dialect-table.ts";

export const code = (text) => `\`${text}\``;
export const readPage = (name) => readFileSync(packagePath("docs", name), "utf8");

export const lowerFirst = (text) => text.replace(/^./, (letter) => letter.toLowerCase());
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Each item is ended with a full stop. */
export const bullets = (items) => items.map((item) => `- ${item.replace(/\.?$/, ".")}`).join("\n");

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

/** A protocol's differences, as a table for each step from one dialect to the next. A cell finishes its row's sentence. */
export function dialectTables(differences) {
  const step = (before, after) => {
    const rows = Object.values(differences).map((row) => [row.topic, row[before][1], row[after][1]]);
    return table(
      ["", code(before), code(after)],
      rows.filter(([, old, changed]) => old !== changed),
    );
  };
  return DIALECT_NAMES.slice(1)
    .map((name, index) => step(DIALECT_NAMES[index], name))
    .join("\n\n");
}
