import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { createEngine } from "../../../index.ts";
import { checkJournalPath, JournalFile } from "../../../kit/journal/journal-file.ts";
import { scratchFolder } from "../../support/bins.ts";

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

it("replaces an engine's journal once that engine has ended", () => {
  const path = join(scratchFolder(), "j.jsonl");
  const first = open(path, "robot");
  first.write('{"seq":1}');
  first.close();
  open(path, "robot").close();
  expect(linesIn(path)).toMatchObject([{ type: "journal" }]);
});

it("gives a second run a journal and a trace of its own while the first still writes", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "j-2.jsonl"), "the user's");
  const onProblem = vi.fn();
  const outputs = { journal: join(folder, "j.jsonl"), trace: join(folder, "t.html"), onProblem };
  const first = await createEngine(outputs);
  await first.client.scenes();
  const second = await createEngine(outputs);
  await second.client.request("windows");
  await Promise.all([first.dispose(), second.dispose()]);
  const asked = (name) =>
    linesIn(join(folder, name)).flatMap((entry) => (entry.type === "request" ? entry.command : []));
  expect([asked("j.jsonl"), asked("j-3.jsonl")]).toEqual([["scenes"], ["windows"]]);
  expect(readdirSync(folder).sort()).toEqual(["j-2.jsonl", "j-3.jsonl", "j.jsonl", "t-2.html", "t.html"]);
  expect(onProblem).toHaveBeenCalledWith(expect.stringMatching(/another run is writing .*j\.jsonl, so .*j-3\.jsonl/));
});

it("refuses another kind of file, and a folder that is not there", () => {
  const path = join(scratchFolder(), "app.json");
  writeFileSync(path, "{}");
  expect(() => open(path, "robot")).toThrow("it exists and is not a journal");
  expect(readFileSync(path, "utf8")).toBe("{}");
  expect(() => checkJournalPath(join(scratchFolder(), "no/j.jsonl"))).toThrow("no such file or directory");
});

it("refuses one file as both the journal and the trace", async () => {
  const path = join(scratchFolder(), "out");
  await expect(createEngine({ journal: path, trace: path })).rejects.toThrow("this command also uses it");
});
