import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../../support/bins.ts";
import { filesIn, until } from "../../support/engine-process.ts";
import { batch, engineFor, fileClient } from "../support.ts";
import { relayTo } from "./support.ts";

/** A game that answers the relay's first question, and leaves the rest to the test. */
async function relayToSilentGame(options) {
  const game = filesIn(scratchFolder());
  const starting = relayTo({ dir: game.dir }, options);
  const take = async () => {
    const request = await until(() => existsSync(game.request) && readFileSync(game.request));
    rmSync(game.request);
    return request;
  };
  await take();
  writeFileSync(game.answer, "ID: ready-1\nSTATUS: OK\n===\n");
  return { ...(await starting), game, take };
}

describe.each(["engine", "latest"])("a relay to a running game in the %s dialect", (dialect) => {
  it("serves a client, with the journal, lint, the faults, screenshots and the log", async () => {
    const game = await engineFor({ dialect, dir: scratchFolder(), faults: ["crlf", "half-written=5"] });
    const options = { journal: true, lint: true, faults: ["slow-answers=1"] };
    const { relay, files } = await relayTo({ dir: game.dir }, options);
    const client = fileClient(relay.dir);
    await client.click("OkButton");
    await client.close();
    expect(await files.send(batch("ui.element NAME=Clicks"))).toBe(await game.send(batch("ui.element NAME=Clicks")));
    await files.send(batch("ui.tree DEPHT=1", "ui.element NAME=okbuton", "screenshot FILE=a.png"));
    expect(readFileSync(join(relay.dir, "a.png")).equals(readFileSync(join(game.dir, "a.png")))).toBe(true);
    expect(readFileSync(join(relay.dir, "game.log"), "utf8")).toContain("All scenes loaded!");
    await relay.dispose();
    expect(relay.findings.map(({ rule }) => rule)).toEqual(["unknown-parameter", "misspelt-element"]);
    expect(relay.journal.ofType("answer").at(-1)).toMatchObject({ command: "screenshot", status: "OK" });
    expect(game.hasEnded).toBe(false);
  });
});

describe("a relay to a game", () => {
  it("does not blame a client for the mode of a window that may have closed", async () => {
    const game = await engineFor({ dir: scratchFolder() });
    await game.client.click("PitButton");
    const { relay, files } = await relayTo({ dir: game.dir }, { lint: true });
    await files.send(batch("input.mode MODE=virtual WINDOW=Pit", "input.mode MODE=virtual"));
    game.closeWindow("Pit");
    await relay.dispose();
    expect(relay.findings).toMatchObject([{ message: expect.stringContaining("the window Main was left") }]);
  });

  it("passes bytes that are not UTF-8 both ways", async () => {
    const { files, game, take } = await relayToSilentGame();
    const [request, answer] = [
      "\xEF\xBB\xBFid:1\r\ncmd:x\r\nA: \xE9\r\n===",
      "ID: 1\r\nSTATUS: OK\r\na: \xD0\r\n===\r\n",
    ];
    files.put(Buffer.from(request, "latin1"));
    expect((await take()).toString("latin1")).toBe(request);
    writeFileSync(game.answer, answer, "latin1");
    expect(await until(() => existsSync(files.answer) && readFileSync(files.answer, "latin1"))).toBe(answer);
  });

  it("lets a second batch join one that is waiting, and keeps a look out of their way", async () => {
    const { relay, files, game, take } = await relayToSilentGame({ journal: true });
    files.put("ID: a\nCMD: car.wait\n===\n");
    await take();
    const look = relay.look("ID: c\nCMD: ui.tree\n===\n");
    files.put("ID: b\nCMD: signal\n===\n");
    expect(String(await take())).toContain("ID: b");
    const both = "ID: b\nSTATUS: OK\n===\nID: a\nSTATUS: OK\n===\n";
    writeFileSync(game.answer, both);
    expect(await files.take()).toBe(both);
    expect(String(await take())).toContain("ID: c");
    writeFileSync(game.answer, "ID: c\nSTATUS: OK\n===\n");
    expect(await look).toBe("ID: c\nSTATUS: OK\n===\n");
    expect(relay.journal.ofType("answer").map(({ command }) => command)).toEqual(["signal", "car.wait"]);
  });

  it("fails the run when the game stops answering", async () => {
    const { relay, files, take } = await relayToSilentGame({ timeoutMs: 2000 });
    files.put(batch("fps"));
    await take();
    await relay.finished;
    expect(relay.failures).toEqual([expect.stringMatching(/^the target failed on fps: no answer within 2000 ms/)]);
  });

  it("says why it cannot start", async () => {
    const dir = scratchFolder();
    await expect(relayTo({ dir: join(dir, "none") })).rejects.toThrow("is not a folder");
    await expect(relayTo({ dir }, { dir })).rejects.toThrow("the client needs a folder of its own");
    await expect(relayTo({ dir }, { timeoutMs: 50 })).rejects.toThrow("It must be running there");
    await expect(relayTo({ command: "echo no display >&2 && exit 3" })).rejects.toThrow(/status 3\n.*\nno display/);
    const game = await engineFor({ dir });
    await expect(relayTo({ dir }, { faults: ["window-closes"] })).rejects.toThrow("needs our own engine");
    expect(game.hasEnded).toBe(false);
  });
});
