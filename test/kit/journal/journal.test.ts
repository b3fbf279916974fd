import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createEngine, createHost } from "../../../index.ts";
import { MAX_JOURNAL_BYTES, MAX_JOURNAL_ENTRIES } from "../../../kit/journal/journal.ts";
import { scratchFolder } from "../../support/bins.ts";
import { startGame } from "../../support/engine-process.ts";
import { batch, engineFor, hostFor, readJournal, showCounter } from "../support.ts";

describe("an engine's journal", () => {
  it("has each request and answer with its frame", async () => {
    const game = await engineFor({ journal: true, clock: "manual" });
    const before = game.journal.lastSeq;
    await game.send(batch("ui.element NAME=Nobody"));
    const at = (step) => ({ seq: before + step, frame: step > 2 ? game.engine.frameNum : 0 });
    const request = { serial: 1, id: "1", command: "ui.element" };
    expect(game.journal.since(before)).toEqual([
      { ...at(1), type: "batch", ids: ["1"] },
      { ...at(2), type: "request", ...request, params: { NAME: "Nobody" } },
      { ...at(3), type: "answer", ...request, status: "ERROR", message: "element not found: Nobody" },
      { ...at(4), type: "answers-written", count: 1, overwroteUnread: false },
    ]);
    expect(game.journal.since(game.journal.lastSeq)).toEqual([]);
  });

  it("has the effects that the protocol cannot show", async () => {
    const { client, journal } = await engineFor({ journal: true });
    await client.request("signal", { event: "Game\\Pause", tag: 7 });
    await client.type("NameEdit", "Zoë");
    await client.click("RaceButton");
    await client.press("Up");
    expect(journal.ofType("signal")).toContainEqual(expect.objectContaining({ path: "Game\\Pause", tag: 7 }));
    expect(journal.ofType("text").at(-1)).toMatchObject({ element: "NameEdit", text: "Zoë" });
    expect(journal.ofType("click").at(-1)).toMatchObject({ element: "RaceButton" });
    expect(journal.ofType("scene")).toContainEqual(expect.objectContaining({ scene: "Race", status: "active" }));
    expect(journal.ofType("key").at(-2)).toMatchObject({ scene: "Race", key: "Up", down: true });
  });

  it("keeps the latest entries, and counts the rest", async () => {
    const game = await engineFor({ journal: true });
    const room = MAX_JOURNAL_ENTRIES - game.journal.lastSeq;
    for (let count = 0; count < room + 5; count++) game.engine.script.log("tick");
    expect(game.journal.dropped.entries).toBe(5);
    expect(game.journal.entries).toHaveLength(MAX_JOURNAL_ENTRIES);
    expect(game.journal.entries[0].seq).toBe(6);
  });
});

describe("a host's journal", () => {
  it("has each request, its events and its answer", async () => {
    const host = await hostFor({ journal: true });
    await showCounter(host.client);
    await host.client.frame();
    await host.client.click("Add");
    expect(host.journal.entries.slice(0, 2)).toEqual([
      { seq: 1, frame: 0, type: "request", line: "hello" },
      { seq: 2, frame: 0, type: "answer", lines: ['ok ui-preview 1 "" ""'] },
    ]);
    expect(host.journal.ofType("event").at(-1)).toMatchObject({ frame: 3, kind: "set", name: "count", value: 1 });
  });

  it("is bounded in bytes, while its file has everything", async () => {
    const path = join(scratchFolder(), "journal.jsonl");
    const host = await hostFor({ journal: path });
    const sendBytes = (bytes) => host.send(`hello ${"é".repeat(bytes / 2)}`);
    for (let count = 0; count < 4; count++) await sendBytes(MAX_JOURNAL_BYTES / 4);
    expect(host.journal.entries[0].seq).toBe(2);
    await sendBytes(MAX_JOURNAL_BYTES);
    expect(host.journal.entries.map(({ seq }) => seq)).toEqual([2, 3, 4, 5, 6, 7, 8, 10]);
    expect(host.journal.dropped.entries).toBe(2);
    expect(host.journal.dropped.bytes).toBeGreaterThan(MAX_JOURNAL_BYTES * 1.25);
    expect(readJournal(path)).toHaveLength(11);
  });
});

describe("a journal's file", () => {
  it("starts with its version, and goes on through a reset", async () => {
    const path = join(scratchFolder(), "journal.jsonl");
    const game = await engineFor({ journal: path, dialect: "engine" });
    await game.reset();
    await game.dispose();
    const [heading, ...entries] = readJournal(path);
    expect(heading).toEqual({ type: "journal", version: 1, protocol: "robot", dialect: "engine" });
    expect(entries.map(({ seq }) => seq)).toEqual(entries.map((_, index) => index + 1));
    expect(entries.slice(entries.findIndex(({ type }) => type === "reset") + 1)).toEqual(game.journal.entries);
  });

  it.each(["SIGINT", "SIGTERM", "SIGKILL"])("loses nothing on %s", async (signal) => {
    const game = await startGame(["robot", "--clock", "fast", "--journal", "journal.jsonl"]);
    await game.send(batch("signal EVENT=Last"));
    game.child.kill(signal);
    await game.exited;
    const entries = readJournal(join(game.dir, "journal.jsonl"));
    expect(entries).toContainEqual(expect.objectContaining({ type: "answer", command: "signal", status: "OK" }));
  });

  it("is refused before anything starts if it cannot be written", async () => {
    const dir = scratchFolder();
    const journal = join(dir, "missing", "journal.jsonl");
    const message = `cannot write the journal ${journal}: no such file or directory`;
    await expect(createEngine({ dir, journal })).rejects.toThrow(message);
    await expect(createHost({ journal })).rejects.toThrow(message);
    expect(readdirSync(dir)).toEqual([]);
  });

  it("is not made when a fault is misspelt", async () => {
    const journal = join(scratchFolder(), "journal.jsonl");
    await expect(createEngine({ journal, faults: ["nope"] })).rejects.toThrow("unknown fault");
    expect(existsSync(journal)).toBe(false);
  });
});
