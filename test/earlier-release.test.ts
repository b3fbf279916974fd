// The fixtures were written by commit 2292b10, or for it, and stand for what users have stored. Never edit them: if one
// stops opening, mend the product or add a migration.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeEach, expect, it } from "vitest";
import { createEngine, createHost } from "../index.ts";
import { startGame } from "./client/game.ts";
import { readJournal } from "./kit/support.ts";
import { scratchFolder } from "./support/bins.ts";
import { runCommand } from "./support/command.ts";

let copy: string;
const stored = (name) => join(copy, name);

beforeEach(() => {
  copy = scratchFolder();
  cpSync(fileURLToPath(new URL("fixtures/2292b10", import.meta.url)), copy, { recursive: true });
});

async function expectSameTree(app) {
  const { dir, problems } = await startGame({ app: stored(app) });
  const { stdout } = await runCommand("ask", "--dir", dir, "ui.tree");
  expect([stdout, problems]).toEqual([readFileSync(stored(`${app}.tree.txt`), "utf8"), []]);
}

it.each(["app", "capture"])("runs the folder %s with every element where it was", async (app) => {
  await expectSameTree(app);
  expect(await runCommand("check", stored(app))).toMatchObject({ status: 0 });
});

it("captures into an old capture", async () => {
  const { dir } = await startGame({ app: stored("capture") });
  expect(await runCommand("capture", "--dir", dir, stored("capture"))).toMatchObject({ status: 0 });
  await expectSameTree("capture");
});

it("plays Robot cases on the old app and its script", async () => {
  const { status, stdout } = await runCommand(
    "conformance",
    "robot",
    "-q",
    "--app",
    stored("app"),
    stored("cases/robot"),
  );
  expect([status, stdout]).toEqual([0, "9 passed, 0 failed\n"]);
});

it("plays transcripts and a recording, and keeps their list of known failures as it is", async () => {
  const list = stored("known-failures.txt");
  const before = readFileSync(list, "utf8");
  const args = ["conformance", "ui-preview", "-q", stored("cases/ui-preview"), "--known-failures", list];
  expect(await runCommand(...args)).toMatchObject({ status: 0, stdout: "5 passed, 0 failed, 2 skipped\n" });
  await runCommand(...args, "--update-known-failures");
  expect(readFileSync(list, "utf8")).toBe(before);
});

it("replaces an engine's journal with one that has the same heading, types and fields", async () => {
  const journal = stored("robot.jsonl");
  const before = readJournal(journal);
  const game = await createEngine({ app: stored("app"), dir: scratchFolder(), journal });
  await runCommand("ask", "--dir", game.dir, "mouse.click", "X=30", "Y=30");
  await game.dispose();
  const after = readJournal(journal);
  expect(after.filter(({ type }) => type === "journal")).toEqual([before[0]]);
  const fieldsOf = (entries) => entries.flatMap((entry) => Object.keys(entry).map((field) => `${entry.type}.${field}`));
  expect(fieldsOf(after)).toEqual(expect.arrayContaining(fieldsOf(before)));
});

it("appends to a host's journal the same entries for the same requests", async () => {
  const journal = stored("ui-preview.jsonl");
  const before = readJournal(journal);
  const host = await createHost({ journal });
  for (const { type, line } of before) if (type === "request") await host.send(line);
  await host.dispose();
  expect(readJournal(journal)).toMatchObject([...before, ...before]);
});
