import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { GameFiles } from "../../../client/robot/game-files.ts";
import { scratchFolder } from "../../support/bins.ts";
import { until } from "../../support/engine-process.ts";
import { holdFile } from "../../support/held-files.ts";

const BATCH = "ID: 1\nCMD: fps\n===\n";

function openMailbox() {
  const mailbox = new GameFiles(scratchFolder());
  onTestFinished(() => mailbox.close());
  return mailbox;
}

it("waits out a half-written answer, gives its raw text and leaves no file", async () => {
  const mailbox = openMailbox();
  writeFileSync(mailbox.answerPath, "ID: old\nSTATUS: OK\n===\n");
  const answer = mailbox.exchange(BATCH, { isComplete: (text) => text.includes("ID: 2") });
  await until(() => existsSync(mailbox.requestPath));
  expect(readFileSync(mailbox.requestPath, "utf8")).toBe(BATCH);
  rmSync(mailbox.requestPath);
  writeFileSync(mailbox.answerPath, "");
  const pieces = ["", "\uFEFFID: 1\r\nSTA", "TUS: OK\r\n===\r\n", "ID: 2\r\nSTATUS: OK\r\n===\r", "\n"];
  for (const piece of pieces) {
    appendFileSync(mailbox.answerPath, piece);
    await sleep(5);
  }
  expect(await answer).toBe(pieces.join(""));
  expect(readdirSync(mailbox.folder)).toEqual([]);
});

it("withdraws a batch that nothing took", async () => {
  const mailbox = openMailbox();
  await expect(mailbox.exchange(BATCH, { timeoutMs: 30 })).rejects.toThrow(/nothing took .*robot_in\.txt.*-ROBOT/);
  expect(readdirSync(mailbox.folder)).toEqual([]);
});

it.each(["ID: theirs\nCMD: fps\n===\n", "ID: unfinished"])("leaves another client's %j and answer", async (request) => {
  const mailbox = openMailbox();
  const files = { [mailbox.requestPath]: request, [mailbox.answerPath]: "ID: 1\nSTATUS: OK\n===\n" };
  for (const [path, text] of Object.entries(files)) {
    writeFileSync(path, text);
    utimesSync(path, 1, 1);
  }
  await expect(mailbox.exchange(BATCH, { timeoutMs: 30 })).rejects.toThrow("nothing took");
  for (const [path, text] of Object.entries(files)) expect(readFileSync(path, "utf8")).toBe(text);
});

it("does not withdraw a request that another client wrote after ours was taken", () => {
  const mailbox = openMailbox();
  mailbox.post(BATCH);
  writeFileSync(mailbox.requestPath, "ID: theirs");
  expect([mailbox.withdraw(), readdirSync(mailbox.folder)]).toEqual([false, ["robot_in.txt"]]);
});

it("waits while either file is held, and leaves no draft", async () => {
  const mailbox = openMailbox();
  const letGo = holdFile(mailbox.requestPath, 3);
  const answer = mailbox.exchange(BATCH);
  await until(() => existsSync(mailbox.requestPath));
  letGo();
  rmSync(mailbox.requestPath);
  holdFile(mailbox.answerPath, 1);
  writeFileSync(mailbox.answerPath, "ID: 1\nSTATUS: OK\n===\n");
  expect([await answer, readdirSync(mailbox.folder)]).toEqual(["ID: 1\nSTATUS: OK\n===\n", []]);
});

it("tells a game that went silent from one that stopped writing", async () => {
  const mailbox = openMailbox();
  await expect(mailbox.receive({ timeoutMs: 0 })).rejects.toThrow("the game took the request, but has exited");
  writeFileSync(mailbox.answerPath, "ID: 1\n");
  await expect(mailbox.receive({ timeoutMs: 0 })).rejects.toThrow("is half-written");
});

it("stops waiting when told to", async () => {
  const signal = AbortSignal.abort(new Error("the game died"));
  await expect(openMailbox().exchange(BATCH, { signal })).rejects.toThrow("the game died");
});

it("names a folder that is not there", async () => {
  const missing = new GameFiles(join(scratchFolder(), "nowhere"));
  await expect(missing.exchange(BATCH)).rejects.toThrow(/cannot write a request in .*nowhere: no such file/);
});
