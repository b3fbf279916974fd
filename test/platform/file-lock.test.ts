import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { takeLock } from "../../platform/file-lock.ts";
import { scratchFolder } from "../support/bins.ts";
import { holdFile } from "../support/held-files.ts";

it("serves waiters in order, even if the holder asks again at once, and leaves no file", async () => {
  const folder = scratchFolder();
  const path = join(folder, "a.lock");
  const order = [];
  const turn = async (name) => {
    const release = await takeLock(path, 30_000);
    order.push(name);
    release();
  };
  const release = await takeLock(path, 0);
  const turns = [];
  for (const name of ["first", "second"]) {
    turns.push(turn(name));
    await sleep(3);
  }
  release();
  await Promise.all([...turns, turn("holder")]);
  expect(order).toEqual(["first", "second", "holder"]);
  expect(readdirSync(folder)).toEqual([]);
});

it("passes over a waiter that has died, and a lock older than the process that now has its id", async () => {
  const path = join(scratchFolder(), "a.lock");
  mkdirSync(`${path}.queue`);
  for (const leftover of [path, join(`${path}.queue`, "1-dead"), `${path}.breaking`]) {
    writeFileSync(leftover, String(process.ppid));
    utimesSync(leftover, 1, 1);
  }
  const release = await takeLock(path, 0);
  expect(await takeLock(path, 0)).toBeUndefined();
  release();
  expect(readdirSync(join(path, ".."))).toEqual([]);
});

it("is released though a scanner holds the file for a moment", async () => {
  const folder = scratchFolder();
  holdFile(join(folder, "a.lock"), 3);
  (await takeLock(join(folder, "a.lock"), 0))();
  expect(readdirSync(folder)).toEqual([]);
});
