import { describe, expect, it } from "vitest";
import { launchEngine } from "../../engine/node/launch.ts";
import { answersIn, batchText, fakeGame } from "../support/engine.ts";

describe("a custom command", () => {
  it("answers with fields or text", () => {
    const { script, batch, engine } = fakeGame();
    script.registerCommand("Echo", (request) => ({ said: request.param("text"), serial: request.serial }), {
      params: { TEXT: "what to say" },
    });
    script.registerCommand("text", () => "a: 1\n  b: 2");
    script.registerCommand("quiet", () => {});
    expect(batch("fps", "ECHO TEXT=hi", "text", "quiet").map(({ body }) => body)).toEqual([
      expect.stringContaining("smoothFPS"),
      "said: hi\nserial: 2",
      "a: 1\n  b: 2",
      "",
    ]);
    expect(engine.commands).toContainEqual({ name: "echo", description: "", params: { TEXT: "what to say" } });
  });

  it.each(["spec", "engine"])("is called again at each poll while it is pending (%s)", (dialect) => {
    const { script, batch } = fakeGame("", { dialect });
    const calls = [];
    script.registerCommand("slow", ({ id, attempt, param }) => {
      calls.push(`${id}.${attempt}@${script.now}`);
      return attempt < 2 ? script[param("TOKEN")] : "done: yes\n";
    });
    const answers = batch("slow TOKEN=PENDING", "slow TOKEN=PENDING_ORDERED", "slow TOKEN=none", "fps");
    expect(calls).toEqual(["1.0@17", "2.0@17", "1.1@117", "2.1@117", "1.2@217", "2.2@217", "3.0@217"]);
    expect(answers.map(({ ID }) => ID)).toEqual(["1", "2", "3", "4"]);
    expect(batch("slow TOKEN=PENDING", "fps").map(({ ID }) => ID)).toEqual(["2", "1"]);
  });

  it("harms no other request when it throws, or would break the file's form", () => {
    const { script, batch } = fakeGame();
    script.registerCommand("bad", () => JSON.parse("{") ?? {});
    script.registerCommand("worse", () => "a\n===\nb");
    expect(batch("fps", "bad", "worse", "fps").map(({ STATUS }) => STATUS)).toEqual(["OK", "ERROR", "ERROR", "OK"]);
  });

  it("may be asynchronous", async () => {
    const { script, engine } = fakeGame();
    script.registerCommand("later", async () => ({ value: 1 }));
    script.registerCommand("never", () => Promise.reject(new Error("no\nway")));
    const answers = new Promise((resolve) => engine.post(batchText("later", "never"), resolve));
    engine.step();
    await new Promise(setImmediate);
    engine.advance(100);
    expect(answersIn(await answers)).toMatchObject([{ value: "1" }, { MSG: "no way" }]);
  });

  it("cannot make send run for ever", () => {
    const { script, ask } = fakeGame();
    script.registerCommand("stuck", () => script.PENDING);
    expect(() => ask("stuck")).toThrow("still pending after 120000 virtual ms");
  });
});

it("reports a gameplay handler that throws once, and carries on", () => {
  const { script, ask, heard } = fakeGame();
  script.scene("Menu").handle({ onFrame: () => script.scene("Menu").isKeyDown("Upp") });
  expect(ask("mouse.click").STATUS).toBe("OK");
  expect(heard("problem")).toMatchObject([
    { source: "script", message: "onFrame of scene Menu threw: unknown key: Upp" },
  ]);
});

it("writes an element's fields, and checks their types", () => {
  const { script, element } = fakeGame('<p id="P"/>');
  script.element("P").set("caption", "Hello");
  expect(element("P").caption).toBe("Hello");
  expect(() => script.element("P").set("x", "5")).toThrow("P.x takes a number, not 5");
});

it("tells listeners of the whole path first, then of each shorter one, until they stop", () => {
  const { script, ask } = fakeGame();
  const seen = [];
  const stops = ["a", "A\\B", "a\\bc", "a\\b\\c"].map((path) => script.onSignal(path, () => seen.push(path)));
  ask("signal EVENT=a\\b\\C");
  for (const stop of stops) stop();
  ask("signal EVENT=a\\b\\C");
  expect(seen).toEqual(["a\\b\\c", "A\\B", "a"]);
});

describe("the extensions", () => {
  const ui = '<p id="P">{name} {n}</p><button id="B"/><list id="L" height="20"><option/><option/><option/></list>';
  const game = () => fakeGame(ui, { extensions: true, model: { name: "a", n: 1 } });

  it.each([
    ["ui.focus NAME=b", "focus: B\nfocusClass: TUIButton"],
    ["ui.focus NAME=P", "MSG: element cannot take the focus: P"],
    ["ui.scroll NAME=L VALUE=999", "name: L_scroll\nscrollValue: 40"],
    ["ui.scroll NAME=L_scroll DELTA=5", "name: L_scroll\nscrollValue: 5"],
    ["ui.scroll NAME=L", "MSG: either VALUE or DELTA is required"],
    ["ui.scroll NAME=P VALUE=1", "MSG: element does not scroll: P"],
    ["var.get NAME=n SCENE=menu", "scene: Menu\nname: n\nvalue: 1"],
    ["var.get NAME=toString", "MSG: variable not found: toString"],
  ])("answers %s", (request, body) => {
    expect(game().ask(request).body).toBe(body);
  });

  it("changes a model, and shows the log", () => {
    const { ask } = game();
    expect(ask("var.set NAME=name VALUE=007", "var.set NAME=n VALUE=[1]", "ui.element NAME=P").caption).toBe("007 [1]");
    expect(ask("cmd TEXT=1+1; 2+2", "log N=1").body).toBe("count: 1\nLOG: 2+2 = 4");
  });
});

it("answers an async command at the next poll on the fast clock, however fast the machine is", async () => {
  const script = (game) => game.registerCommand("soon", async () => ({ done: true }));
  const { runner, stop } = await launchEngine({ clock: "fast", script });
  const [before, , after] = answersIn(
    await new Promise((resolve) => runner.send(batchText("fps", "soon"), resolve)),
  ).concat(answersIn(await new Promise((resolve) => runner.send(batchText("fps"), resolve))));
  stop();
  // The promise takes one poll, and the next batch one more.
  expect(after.frameNum - before.frameNum).toBe(6 + 6);
});

it("refuses to set a variable to more than a million characters", () => {
  const game = fakeGame("", { model: { list: [] }, extensions: true });
  expect(game.ask(`var.set NAME=list VALUE=[${"0,".repeat(500_000)}0]`).MSG).toBe(
    "VALUE is limited to 1000000 characters",
  );
});
