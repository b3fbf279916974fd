import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { checkJournalPath, JournalFile } from "../../kit/journal/journal-file.ts";
import { scratchFolder } from "../support/bins.ts";

const open = (path, protocol) => new JournalFile(path, { protocol, dialect: "spec" }, expect.unreachable);
const linesIn = (path) => JSON.parse(`[${readFileSync(path, "utf8").trim().replaceAll("\n", ",")}]`);

it("appends each host's lines whole, and says whose they are", () => {
  const path = join(scratchFolder(), "j.jsonl");
  const hosts = [open(path, "ui-preview"), open(path, "ui-preview")];
  for (const seq of [1, 2]) for (const host of hosts) host.write(JSON.stringify({ seq }));
  for (const host of hosts) host.close();
  const heading = { type: "journal", version: 1, protocol: "ui-preview", dialect: "spec" };
  const { host } = linesIn(path)[1];
  expect(host).toMatch(/^\w{8}$/);
  expect(linesIn(path)).toEqual([
    heading,
    { ...heading, host },
    { seq: 1 },
    { seq: 1, host },
    { seq: 2 },
    { seq: 2, host },
  ]);
});

it("replaces an engine's journal, and leaves no gap if that engine still writes", () => {
  const path = join(scratchFolder(), "j.jsonl");
  const first = open(path, "robot");
  first.write('{"seq":1}');
  open(path, "robot").close();
  first.write('{"seq":2}');
  first.close();
  expect(linesIn(path)).toMatchObject([{ type: "journal" }, { seq: 2 }]);
});

it("refuses another kind of file, and a folder that is not there", () => {
  const path = join(scratchFolder(), "app.json");
  writeFileSync(path, "{}");
  expect(() => open(path, "robot")).toThrow("it exists and is not a journal");
  expect(readFileSync(path, "utf8")).toBe("{}");
  expect(() => checkJournalPath(join(scratchFolder(), "no/j.jsonl"))).toThrow("no such file or directory");
});
