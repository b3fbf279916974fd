import { expect, it } from "vitest";
import { conformance } from "../conformance/support/cli.ts";
import { folderWith } from "../support/command.ts";
import { readPage } from "../support/docs.ts";

const page = readPage("conformance.md");

it.each([
  ["ui-preview", "### ui-preview"],
  ["robot", "### Robot API"],
])("the manual's example of a %s case passes", async (protocol, heading) => {
  const example = page.slice(page.indexOf(heading)).split("```\n")[1];
  expect((await conformance(protocol, folderWith({ "example.txt": example }))).closing).toBe("1 passed, 0 failed");
});
