import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packagePath } from "../../platform/package-path.ts";
import { conformance } from "../conformance/support/cli.ts";
import { folderWith } from "../support/command.ts";

const page = readFileSync(packagePath("docs/conformance.md"), "utf8");

it.each([
  ["ui-preview", "### ui-preview"],
  ["robot", "### Robot API"],
])("the manual's example of a %s case passes", async (protocol, heading) => {
  const example = page.slice(page.indexOf(heading)).split("```\n")[1];
  expect((await conformance(protocol, folderWith({ "example.txt": example }))).closing).toBe("1 passed, 0 failed");
});
