import { it } from "vitest";
import { defaultRules } from "../../host/vocabulary.ts";
import { PSEUDO_CLASSES } from "../../layout/sheet/pseudo-classes.ts";
import { PROPERTY_FAMILIES } from "../../layout/style/properties/table.ts";
import { DIFFERENCES, dialectNamed } from "../../protocol/preview/dialect.ts";
import { REQUESTS } from "../../protocol/preview/requests.ts";
import { code, dialectTable, expectSections, table } from "../support/docs.ts";

it("lists the host's requests and the differences between its dialects", () =>
  expectSections("ui-preview.md", {
    requests: table(
      ["Request", "Arguments", "Does"],
      Object.entries(REQUESTS).map(([name, { usage, summary }]) => [code(name), usage && code(usage), summary]),
    ),
    dialects: dialectTable(DIFFERENCES),
  }));

it("lists the pseudo-classes, the properties and the default sheet", () => {
  const family = ([title, properties]) => {
    const rows: string[][] = [];
    for (const { names, accepts } of properties) {
      const [first, ...aliases] = names.map(code);
      const name = aliases.length > 0 ? `${first} (${aliases.join(", ")})` : first;
      const last = rows.at(-1);
      if (last?.[1] === accepts) last[0] += `, ${name}`;
      else rows.push([name, accepts]);
    }
    return `### ${title}\n\n${table(["Names", "Value"], rows)}`;
  };
  return expectSections("lss.md", {
    pseudo: [...PSEUDO_CLASSES.keys()].map((name) => code(`:${name}`)).join(" "),
    properties: Object.entries(PROPERTY_FAMILIES).map(family).join("\n\n"),
    defaults: ["```css", ...defaultRules(dialectNamed("latest")), "```"].join("\n"),
  });
});
