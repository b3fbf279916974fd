import { it } from "vitest";
import { PSEUDO_CLASSES } from "../../layout/sheet/pseudo-classes.ts";
import { PROPERTY_FAMILIES } from "../../layout/style/properties/table.ts";
import { DIFFERENCES } from "../../protocol/preview/dialect.ts";
import { REQUESTS } from "../../protocol/preview/requests.ts";
import { bullets, code, dialectTables, expectSections, lowerFirst, table } from "../support/docs.ts";

/** A usage is written for an error message, and may end in prose, which the page says in its own words. */
const synopsis = (name, usage) => `${name} ${/^[<[].*[>\]]/.exec(usage) ?? ""}`.trim();

it("lists the host's requests and the differences between its dialects", () =>
  expectSections("ui-preview.md", {
    requests: bullets(
      Object.entries(REQUESTS).map(
        ([name, { usage, summary }]) => `${code(synopsis(name, usage))} ${lowerFirst(summary)}`,
      ),
    ),
    dialects: dialectTables(DIFFERENCES),
  }));

it("lists the pseudo-classes and the properties", () => {
  const rowsOf = (properties) => {
    const rows: string[][] = [];
    for (const { names, accepts } of properties) {
      const [first, ...aliases] = names.map(code);
      const name = aliases.length > 0 ? `${first} (${aliases.join(", ")})` : first;
      const last = rows.at(-1);
      if (last?.[1] === accepts) last[0] += `, ${name}`;
      else rows.push([name, accepts]);
    }
    return rows;
  };
  return expectSections("lss.md", {
    pseudo: [...PSEUDO_CLASSES.keys()].map((name) => code(`:${name}`)).join(" "),
    properties: table(["Property", "Takes"], Object.values(PROPERTY_FAMILIES).flatMap(rowsOf)),
  });
});
