import fc from "fast-check";
import { expect, it } from "vitest";
import { answersIn, at, fakeGame, requestText } from "../support/engine.ts";
import { runs } from "../support/runs.ts";

const SEEDED = runs(60);
const dialects = fc.constantFrom("spec", "engine");
const words = (text) => fc.constantFrom(...text.split(" "));

const WIDGETS = `<button id="Go" ${at(0, 0, 60, 60)} on-click="set n = n + 1">{n}</button>
  <input id="Edit" type="text" ${at(60, 0, 60, 60)}/><scrollbar id="Bar" page="9" ${at(0, 60, 120, 20)}/>
  <if test="{n % 2 == 0}"><select id="Combo" ${at(0, 80, 60, 20)}><option>a</option><option>b</option></select></if>
  <window id="Win" resizable ${at(60, 80, 60, 60)}><list id="List"><option>a</option></list></window>`;

it("answers every request once, applies every operation once and in order, and holds nothing after a reset", () => {
  const command = fc.oneof(
    fc
      .tuple(words("mouse.move mouse.down mouse.up mouse.click"), fc.nat(140), fc.nat(140), words("left right"))
      .map(([name, x, y, button]) => `${name} X=${x} Y=${y} BUTTON=${button}`),
    fc.tuple(words("key.down key.up key.tap"), words("A Tab Enter LShift")).map(([name, key]) => `${name} KEY=${key}`),
    fc.nat(999).map((number) => `key.type TEXT=${number}`),
    fc.constantFrom(
      "input.reset",
      "input.wait",
      "input.mode MODE=virtual",
      "input.mode MODE=physical",
      "fps METRICS=yes N=9",
    ),
  );
  const request = fc.record({ command, window: words("Main Tools"), wait: words("yes no") });
  const batches = fc.array(fc.record({ requests: fc.array(request, { minLength: 1 }), pause: fc.nat(12) }), {
    minLength: 1,
  });

  fc.assert(
    fc.property(dialects, batches, (dialect, generated) => {
      const files = { "Palette.xml": "<div/>" };
      const game = fakeGame(WIDGETS, {
        dialect,
        model: { n: 0 },
        files,
        windows: [{ name: "Tools", scenes: [{ name: "Palette" }] }],
      });
      const seen = { Main: [], Tools: [] };
      game.script.onSignal(
        "KBD",
        ({ path, tag, window }) => path.endsWith("UNICHAR") && seen[window].push(String.fromCharCode(tag)),
      );
      game.script.onSignal("KBD\\KEYDOWN", ({ window }) => seen[window].push("key"));
      game.script.onSignal("MOUSE\\BTNDOWN", ({ window }) => seen[window].push("button"));

      const sent = [];
      const answers = [];
      const step = () => {
        game.engine.step();
        answers.push(...answersIn(game.mailbox.take() ?? ""));
      };
      const finale = ["Main", "Tools"].flatMap((window) =>
        ["input.reset", "input.wait"].map((command) => ({ command, window, wait: "yes" })),
      );
      for (const { requests, pause } of [...generated, { requests: finale, pause: 0 }]) {
        const texts = requests.map((each) =>
          requestText(`${each.command} WINDOW=${each.window} WAIT=${each.wait}`, sent.push(each)),
        );
        game.mailbox.put(`${texts.join("\n---\n")}\n===`);
        while (game.mailbox.read()) step();
        for (let frame = 0; frame < pause; frame++) step();
      }
      while (game.engine.isBusy) step();

      answers.sort((a, b) => a.ID - b.ID);
      expect(answers.map(({ ID }) => Number(ID))).toEqual(sent.map((_, index) => index + 1));
      for (const window of ["Main", "Tools"]) {
        const accepted = sent.filter((each, index) => each.window === window && answers[index].STATUS === "OK");
        const expected = accepted.flatMap(({ command }) => {
          if (command.startsWith("key.type")) return [...command.split("=")[1]];
          return /^(key|mouse)\.(down|tap|click)/.test(command) ? (command.startsWith("key") ? "key" : "button") : [];
        });
        expect(seen[window]).toEqual(expected);
        expect(game.engine.window(window).input).toMatchObject({ pointer: undefined, buttons: [], keys: [] });
      }
    }),
    SEEDED,
  );
});

/** Whatever is sent, the answer file is well formed, and the engine has no fault of its own to report. */
function expectSound(game, batch) {
  expect(game.engine.send(batch)).toMatch(
    /^(\uFEFF?(ID: .*\nSTATUS: (OK\n((?!===\n).*\n)*|ERROR\nMSG: .+\n)===\n)+)?$/,
  );
  expect(game.batch("ui.tree", "ui.element NAME=Go", "pixel")[0].body).not.toMatch(/NaN|Infinity|undefined/);
  expect(game.heard("problem").filter(({ message }) => message.includes(" failed: "))).toEqual([]);
}

it("survives any batch", () => {
  const names = fakeGame("", { extensions: true }).engine.commands.flatMap(({ name }) =>
    name === "screenshot" ? [] : name,
  );
  const value = fc.oneof(
    fc.nat(150).map(String),
    words("Go Bar Combo n yes virtual client A ctrl -1 1.5 99999999999 __proto__"),
    fc.string(),
  );
  const param = fc.tuple(
    words("X Y W H N NAME KEY SCAN MODS TEXT DELTA VALUE MODE WAIT SPACE EVENT TAG ID CMD"),
    value,
  );
  const request = fc
    .tuple(fc.constantFrom(...names), fc.array(param))
    .map(([name, params]) => `ID: 1\nCMD: ${name}\n${params.map((pair) => pair.join(": ")).join("\n")}`);
  fc.assert(
    fc.property(
      dialects,
      fc.array(fc.oneof(request, request, fc.string({ unit: "binary-ascii" })), { size: "medium" }),
      (dialect, parts) => {
        expectSound(fakeGame(WIDGETS, { dialect, extensions: true, model: { n: 0 } }), `${parts.join("\n---\n")}\n===`);
      },
    ),
    SEEDED,
  );
});

it("survives any cmd text", () => {
  const name = words("Go Edit Bar Combo Win List List_scroll Menu New n");
  const field = words(
    "x width height scale pivot name visible order caption color font anchors.x2 paddingtop max lineheight parent.y",
  );
  const value = fc.oneof(words('0 1 -5 2.5 99999999999 Center true "a;b $FF (1 Go.x'), name, fc.string());
  const statement = fc.oneof(
    fc.tuple(name, field, value).map(([a, b, c]) => `${a}.${b}=${c}`),
    fc
      .tuple(words("use UseParent if int link signal run SetHotKey DefaultWidth"), value)
      .map((parts) => parts.join(" ")),
    fc.tuple(words("UIButton UIComboBox UIControl UILabel x"), name).map((parts) => `Create ${parts.join(" ")}_`),
    words("else endif SetFocus"),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(statement, { size: "medium" }), (statements) => {
      const text = `ID: 1\nCMD: cmd\nTEXT: ${statements.join(";")}\n---\nID: 2\nCMD: mouse.click\nX: 30\nY: 90\n===`;
      expectSound(fakeGame(WIDGETS, { model: { n: 0 } }), text);
    }),
    SEEDED,
  );
});
