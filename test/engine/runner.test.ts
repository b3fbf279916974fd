import { expect, it } from "vitest";
import { createRunner } from "../../engine/index.ts";
import { answersIn, batchText, fakeGame } from "../support/engine.ts";

/** A game on the real clock, whose real time is the test's. */
function realGame() {
  const game = fakeGame("<button>Go</button>", { virtual: false });
  const time = { now: 0, wakings: 0, timer: undefined };
  const runner = createRunner("real", game.engine, {
    now: () => time.now,
    after(milliseconds, run) {
      time.timer = { at: time.now + milliseconds, run };
      return () => (time.timer = undefined);
    },
  });
  const runUntil = (done) => {
    for (; !done(); time.wakings++) {
      time.now = time.timer.at;
      time.timer.run();
    }
  };
  runner.wake();
  return { ...game, time, runner, runUntil };
}

it("runs sixty frames a second while waking far less often, and still polls on time", () => {
  const { engine, mailbox, time, runUntil } = realGame();
  runUntil(() => time.now >= 10_000);
  expect([engine.frameNum, time.wakings < 150]).toEqual([expect.closeTo(601, -1), true]);
  const answeredAt = () => {
    mailbox.put(batchText("fps"));
    runUntil(() => mailbox.hasUnreadAnswer());
    expect(Number(answersIn(mailbox.take())[0].smoothFPS)).toBeCloseTo(60, 0);
    return time.now;
  };
  const first = answeredAt();
  expect([first, answeredAt() - first]).toEqual([10_500, 100]);
});

it("takes a person's input at once, although it was asleep", () => {
  const { engine, runner, time, runUntil } = realGame();
  runUntil(() => time.now >= 1000);
  engine.window().inject({ kind: "move", x: 5, y: 5 });
  runner.wake();
  expect(engine.window().input.pointer).toEqual({ x: 5, y: 5 });
});

it("finds the same frames for batches sent in-process on the fast clock, however slow the machine", async () => {
  const frames = async (msPerReading) => {
    let now = 0;
    const after = (_milliseconds, run) => {
      const immediate = setImmediate(run);
      return () => clearImmediate(immediate);
    };
    const runner = createRunner("fast", fakeGame().engine, { now: () => (now += msPerReading), after });
    const frameNum = async () => answersIn(await runner.send(batchText("fps")))[0].frameNum;
    return [await frameNum(), await frameNum(), await frameNum()];
  };
  expect(await frames(7)).toEqual(await frames(0));
});
