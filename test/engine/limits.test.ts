import { expect, it } from "vitest";
import { readManifest } from "../../engine/index.ts";
import { answersIn, batchText, fakeGame } from "../support/engine.ts";

/** Each reading is a second later. */
function slowProcessor() {
  let ms = 0;
  return { cpuMs: () => (ms += 1000) };
}

it("cuts off a cmd that has used the processor for four seconds, and runs the next", () => {
  const game = fakeGame("", { model: { n: 0 }, adapters: slowProcessor() });
  expect(game.ask(`cmd TEXT=${"n=n+1;".repeat(50)}`).MSG).toBe("one request may use only 4 s of processor time");
  expect([game.value("n"), game.ask("cmd TEXT=n=0;n=n+1").STATUS, game.value("n")]).toEqual([6, "OK", 1]);
});

it("cuts off a signal whose consequences take as long", () => {
  const game = fakeGame("", { adapters: slowProcessor() });
  game.script.onSignal("Storm", () => Array.from({ length: 50 }, () => game.script.signal("Drop")));
  game.ask("signal EVENT=Storm");
  expect(game.heard("problem")[0].message).toBe(
    "signal Drop was dropped: one request may use only 4 s of processor time",
  );
});

it("stops an overdue frame between requests and queued signals, and gives the same answers for it", () => {
  const play = (isOverdue) => {
    const { engine, mailbox } = fakeGame('<button id="Go" on-click="set n = n + 1">{n}</button>', { model: { n: 0 } });
    const click = "signal EVENT=UI\\Click\\Go";
    mailbox.put(batchText(click, click, "fps METRICS=yes N=2", "mouse.move X=1 Y=1", "ui.element NAME=Go", "fps"));
    let calls = 0;
    for (; !mailbox.hasUnreadAnswer(); calls++) engine.frame({ isOverdue });
    return { calls, answers: mailbox.take() };
  };
  const [stopped, whole] = [play(() => true), play(() => false)];
  expect(stopped.answers).toBe(whole.answers);
  expect(stopped.calls).toBeGreaterThan(whole.calls + 6);
  expect(answersIn(whole.answers).find(({ ID }) => ID === "5").caption).toBe("2");
});

it.each([
  [`link ${"a".repeat(2001)} b`, "a linked path is limited to 2000 characters"],
  [`int ${"a".repeat(2001)}=1`, "a variable's name is limited to 2000 characters"],
])("refuses a name that would be kept for ever (%#)", (statement, message) => {
  expect(fakeGame().ask(`cmd TEXT=${statement}`).MSG).toContain(message);
});

it("refuses an app.json of too many scenes, or of too many characters", () => {
  const scenes = Array.from({ length: 5001 }, (_, index) => ({ name: `S${index}` }));
  expect(() => readManifest(JSON.stringify({ windows: [{ scenes }] }))).toThrow("limited to 5000 scenes and windows");
  expect(() => readManifest(" ".repeat(8_000_001))).toThrow("over the limit of 8000000 characters");
});
