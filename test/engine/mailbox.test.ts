import { describe, expect, it } from "vitest";
import { answersIn, batchText, fakeGame } from "../support/engine.ts";

const OK = "ID: 1\nSTATUS: OK\n===\n";

/** Steps until an answer is written, and says how many milliseconds that took. */
function awaitAnswer({ engine, mailbox }) {
  const start = engine.nowMs;
  while (!mailbox.hasUnreadAnswer() && engine.nowMs - start < 10_000) engine.step();
  return { ms: engine.nowMs - start, text: mailbox.take() };
}

describe("reading a batch", () => {
  it.each([
    ["LF", "ID: 1\nCMD: signal\nEVENT: a\n===\n"],
    ["CRLF", "ID: 1\r\nCMD: signal\r\nEVENT: a\r\n===\r\n"],
    ["CR", "ID: 1\rCMD: signal\rEVENT: a\r===\r"],
    ["a BOM", "\uFEFFID: 1\nCMD: signal\nEVENT: a\n==="],
    ["any case, blanks and junk", "\n  event :a \n----\n# cmd:\tSIGNAL\nOTHER: x\n id:1\n === \n"],
    ["the last ID and CMD, and the first parameter", "ID: 0\nID: 1\nCMD: x\nCMD: signal\nEVENT: a\nEVENT:\n===\n"],
    ["nothing after the last separator", "ID: 1\nCMD: signal\nEVENT: a\n===\nID: 2\nCMD: fps\n"],
  ])("takes %s", (_what, text) => {
    expect(fakeGame().engine.send(text)).toBe(OK);
  });

  it("goes on after ===, keeps colons in a value, and allows an ID to repeat", () => {
    const text = fakeGame().engine.send("ID: a:b\nCMD: X.Y\n===\nID: a:b\nCMD: mouse.mode\n---\n");
    expect(answersIn(text)).toMatchObject([
      { ID: "a:b", MSG: "unknown command: x.y" },
      { ID: "a:b", MSG: "unknown command: mouse.mode" },
    ]);
  });

  it("refuses a request with no ID, and does not run it", () => {
    const game = fakeGame();
    expect(game.engine.send("CMD: signal\nEVENT: a\n===")).toBe(
      "ID: \nSTATUS: ERROR\nMSG: ID parameter required\n===\n",
    );
    expect(game.heard("signal")).toEqual([]);
  });

  it("refuses an ID with no CMD in the spec dialect, and drops it in the engine's", () => {
    expect(fakeGame().engine.send("ID: 1\n===")).toBe("ID: 1\nSTATUS: ERROR\nMSG: CMD parameter required\n===\n");
    expect(fakeGame("", { dialect: "engine" }).engine.send("ID: 1\n===")).toBe("");
  });

  it("starts the answers with a BOM in the engine dialect, and ends lines as it is told", () => {
    const { engine } = fakeGame("", { dialect: "engine", newline: "\r\n" });
    expect(engine.send(batchText("signal EVENT=a"))).toBe("\uFEFFID: 1\r\nSTATUS: OK\r\n===\r\n");
  });

  it("leaves a file alone until it has a === line", () => {
    const game = fakeGame();
    game.mailbox.put("ID: 1\nCMD: signal\nEVENT: a===b\n---\n");
    game.engine.advance(2000);
    expect(game.mailbox.read()).toBeDefined();
    game.mailbox.put("ID: 1\nCMD: signal\nEVENT: a===b\n---\n===");
    expect(awaitAnswer(game).text).toBe(OK);
    expect(game.mailbox.read()).toBeUndefined();
  });

  it("never takes UTF-16", () => {
    const game = fakeGame();
    game.mailbox.put(Buffer.from(`\uFEFF${batchText("fps")}`, "utf16le"));
    expect(awaitAnswer(game).text).toBeUndefined();
  });

  it("refuses a batch of more lines than its limit, and takes the next", () => {
    const { engine } = fakeGame();
    expect(engine.send(`${"x\n".repeat(2_000_000)}===`)).toContain("MSG: the batch is over the limit of 2000000 lines");
    expect(engine.send(batchText("signal EVENT=a"))).toBe(OK);
  });

  it("deletes a file with no request, and writes nothing", () => {
    const game = fakeGame();
    game.mailbox.put("===\n");
    expect(awaitAnswer(game).text).toBeUndefined();
    expect(game.mailbox.read()).toBeUndefined();
  });
});

describe("polling", () => {
  it("is slow at first, fast after a request, and slow again after five idle seconds", () => {
    const game = fakeGame();
    const wait = () => {
      game.mailbox.put(batchText("fps"));
      return awaitAnswer(game).ms;
    };
    expect([wait(), wait()]).toEqual([17, 100]);
    game.engine.advance(5000);
    expect(wait()).toBe(100);
    game.engine.advance(5100);
    expect([wait(), wait()]).toEqual([500, 100]);
  });

  it.each([
    ["spec", 50],
    ["engine", 300],
  ])("answers three moves in the %s dialect %i ms after taking them", (dialect, ms) => {
    const game = fakeGame("", { dialect });
    game.mailbox.put(batchText("mouse.move X=1 Y=1", "mouse.move X=2 Y=2", "mouse.move X=3 Y=3"));
    game.engine.step();
    expect(awaitAnswer(game).ms).toBe(ms);
  });

  it("orders answers by readiness", () => {
    const game = fakeGame();
    const answers = game.batch("fps METRICS=yes N=20", "fps METRICS=yes N=5", "windows");
    expect(answers.map((answer) => answer.ID)).toEqual(["3", "2", "1"]);
  });

  it("merges a batch that arrives while another waits, and holds it behind the input", () => {
    const game = fakeGame();
    game.mailbox.put(batchText("key.tap KEY=A HOLD=1000"));
    game.engine.advance(200);
    game.mailbox.put("ID: late\nCMD: input.state\n===");
    expect(answersIn(awaitAnswer(game).text)).toMatchObject([{ ID: "1" }, { ID: "late", keys: "none" }]);
  });

  it("keeps the answers of a batch sent in-process out of the client's file", async () => {
    const game = fakeGame();
    game.mailbox.put(batchText("signal EVENT=a"));
    const posted = new Promise((resolve) => game.engine.post("ID: mine\nCMD: fps\n===", resolve));
    expect(awaitAnswer(game).text).toBe(OK);
    expect(answersIn(await posted)).toMatchObject([{ ID: "mine" }]);
  });

  it("replaces an unread answer", () => {
    const game = fakeGame();
    for (const command of ["fps", "signal EVENT=a"]) {
      game.mailbox.put(batchText(command));
      game.engine.advance(200);
    }
    expect(game.mailbox.take()).toBe(OK);
  });
});

describe("shutting down", () => {
  it("answers the batch that asks for it", () => {
    const game = fakeGame();
    expect(game.ask("signal EVENT=Engine\\Cmd\\Exit").STATUS).toBe("OK");
    game.engine.step();
    expect(game.engine.hasEnded).toBe(true);
    expect(() => game.ask("fps")).toThrow("the engine has ended");
  });

  it.each(["spec", "engine"])("writes nothing if something is postponed (%s)", (dialect) => {
    const game = fakeGame("", { dialect });
    expect(game.batch("signal EVENT=engine\\cmd\\exit", "mouse.move X=1 Y=1")).toEqual([]);
    expect(game.heard("problem")[0].message).toContain("request 2 (mouse.move) was still waiting");
  });

  it("leaves nothing held, and then runs the script's handlers", () => {
    const game = fakeGame();
    const seen = [];
    game.script
      .scene("Menu")
      .handle({ onKeyUp: ({ key }) => seen.push(key), onMouseBtn: ({ down }) => seen.push(down) });
    game.script.onShutdown(() => seen.push("shutdown"));
    game.batch("key.down KEY=Up", "mouse.down X=5 Y=5");
    game.engine.dispose();
    expect(seen).toEqual([true, false, "Up", "shutdown"]);
    expect(game.engine.window().input).toMatchObject({ mode: "physical", pointer: undefined, buttons: [], keys: [] });
    expect(game.heard("input-left-on")).toMatchObject([{ window: "Main", keys: ["Up"], buttons: ["left"] }]);
  });
});

it("finds a script's parameter whose name is not ASCII", () => {
  const { engine, script } = fakeGame();
  script.registerCommand("echo", (request) => ({ said: request.param("größe") }));
  expect(engine.send("ID: 1\nCMD: echo\nGröße: 5\n===\n")).toContain("said: 5");
});
