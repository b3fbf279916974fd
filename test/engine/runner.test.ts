import fc from "fast-check";
import { expect, it } from "vitest";
import { createRunner } from "../../engine/index.ts";
import { answersIn, at, batchText, fakeGame } from "../support/engine.ts";
import { runs } from "../support/runs.ts";

/** A game whose real time is the test's. */
function gameOn(clock, game = fakeGame("<button>Go</button>", { virtual: false }), msPerReading = 0) {
  const time = { now: 0, wakings: 0, timer: undefined };
  const runner = createRunner(clock, game.engine, {
    now: () => (time.now += msPerReading),
    pauseNow: () => (time.now += msPerReading),
    after(milliseconds, run) {
      const timer = { at: time.now + milliseconds, run };
      time.timer = timer;
      return () => (time.timer = time.timer === timer ? undefined : time.timer);
    },
  });
  const runUntil = (done) => {
    for (; !done(); time.wakings++) {
      const { at, run } = time.timer;
      Object.assign(time, { now: Math.max(at, time.now), timer: undefined });
      run();
    }
  };
  const sleep = (ms) => {
    const end = time.now + ms;
    runUntil(() => !(time.timer?.at <= end));
    time.now = end;
  };
  const ask = (...requests) => {
    game.mailbox.put(batchText(...requests));
    runner.wake();
    runUntil(() => game.mailbox.hasUnreadAnswer());
    return answersIn(game.mailbox.take());
  };
  runner.wake();
  return { ...game, time, runner, runUntil, sleep, ask };
}

it("runs sixty frames a second while waking far less often, and still polls on time", () => {
  const { engine, mailbox, time, runUntil } = gameOn("real");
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
  const { engine, runner, time, runUntil } = gameOn("real");
  runUntil(() => time.now >= 1000);
  engine.window().inject({ kind: "move", x: 5, y: 5 });
  runner.wake();
  expect(engine.window().input.pointer).toEqual({ x: 5, y: 5 });
});

/** A loading screen of a second, then a menu whose Delete offers Undo for two seconds, and a dialog that fades. */
function timedGame(dialect) {
  const game = fakeGame(
    `<button id="Delete" ${at(0, 0, 50, 50)} on-click="remove()"/><button id="Ask" ${at(100, 0, 50, 50)} on-click="showScene('Dialog')"/>
    <if test="{offered}"><button id="Undo" ${at(50, 0, 50, 50)} on-click="set undone = undone + 1"/></if><p id="Count">{undone}</p>`,
    {
      dialect,
      window: {
        scenes: [
          { name: "Loading", ui: false },
          { name: "Menu", model: { offered: false, undone: 0 } },
          { name: "Dialog", fullscreen: false, zOrder: 9 },
        ],
      },
      files: { "Dialog.xml": `<div><button id="Close" ${at(0, 0, 150, 50)} on-click="hideScene('Dialog')"/></div>` },
    },
  );
  const { script } = game;
  let cancel = () => {};
  script.after(1000, () => script.switchTo("Menu"));
  script.answer("remove", () => {
    cancel();
    script.scene("Menu").set({ offered: true });
    cancel = script.after(2000, () => script.scene("Menu").set({ offered: false }));
  });
  return game;
}

it("reaches the same state on the fast clock as on the real one, for a client that acts, polls and pauses", () => {
  const step = fc.oneof(
    fc.constantFrom(25, 75, 125).map((x) => [`mouse.click X=${x} Y=25`]),
    fc.constantFrom(["scenes"], ["key.type TEXT=abcdefghijklmno WAIT=no"], ["fps METRICS=yes N=20"]),
    fc.constantFrom(500, 1000, 2000),
  );
  const play = (clock, dialect, steps) => {
    const { ask, sleep, engine, heard } = gameOn(clock, timedGame(dialect));
    ask("scenes");
    let slept = 0;
    return steps.map((each) => {
      // After five seconds the real engine polls slowly, and the client is then no longer prompt.
      slept = typeof each === "number" ? slept + each : 0;
      if (typeof each === "number") return slept < 5000 && sleep(each + 1); // No sleep ends exactly on time.
      const seen = ask(...each, "ui.tree", "scenes").filter(({ body }) => /^(UI|SCENE)/.test(body));
      return [engine.nowMs, seen, heard("click-lost").map(({ element, reason }) => element + reason)];
    });
  };
  fc.assert(
    fc.property(
      fc.constantFrom("spec", "engine"),
      fc.array(step, { minLength: 5, maxLength: 25 }),
      (dialect, steps) => {
        expect(play("fast", dialect, steps)).toEqual(play("real", dialect, steps));
      },
    ),
    runs(25),
  );
});

it("on the fast clock, runs 100 ms for a batch and a pause in whole quarters of a second, with no frames for it", () => {
  const { ask, sleep, engine } = gameOn("fast");
  const after = (ms) => {
    const [nowMs, frameNum] = [engine.nowMs, engine.frameNum];
    sleep(ms);
    ask("fps");
    return [engine.nowMs - nowMs, engine.frameNum - frameNum];
  };
  ask("fps");
  expect([0, 240, 260, 2010, 90_000].map(after)).toEqual([100, 100, 350, 2100, 90_100].map((ms) => [ms, 6]));
});

it("gives the same bytes on the fast clock however slow the machine is, and however long the client pauses", () => {
  const play = (msPerReading, pauseMs) => {
    const { ask, sleep } = gameOn("fast", fakeGame(), msPerReading);
    return [1, 2, 3].map(() => [ask("mouse.click X=1 Y=1", "fps N=9"), sleep(pauseMs)]);
  };
  expect([play(7, 0), play(0, 7777)]).toEqual([play(0, 0), play(0, 0)]);
});

it("obeys a queued signal on the fast clock although no request follows it", () => {
  const { ask, heard } = gameOn("fast");
  ask("signal EVENT=UI\\Click\\Nothing");
  expect(heard("signal-lost")).toHaveLength(1);
});

it("exits at once on the fast clock, and also when a timer says so while the client sleeps", () => {
  const [told, timed] = [gameOn("fast"), gameOn("fast")];
  told.ask("signal EVENT=Engine\\Cmd\\Exit");
  timed.script.after(900, () => timed.script.exit());
  timed.sleep(1000);
  expect([told.engine.hasEnded, timed.engine.hasEnded]).toEqual([true, true]);
});

it("runs a script's timers in order of time and then of setting, but for those that were cancelled", () => {
  const { script, engine } = fakeGame();
  const ran = [];
  const set = (ms, name) => script.after(ms, () => ran.push(`${name} ${script.now}`));
  const [, , , cancel] = [set(100, "b"), set(100, "c"), set(20, "a"), set(50, "never")];
  cancel();
  engine.advance(200);
  expect(ran).toEqual(["a 33", "b 100", "c 100"]);
  expect(() => script.after(() => {}, 5)).toThrow("expected game.after(milliseconds, run)");
});
