import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { MAX_FINDINGS } from "../../../kit/lint/findings.ts";
import { ROBOT_RULES } from "../../../kit/lint/robot/table.ts";
import { scratchFolder } from "../../support/bins.ts";
import { filesIn } from "../../support/engine-process.ts";
import { batch, engineFor, PHYSICAL, VIRTUAL } from "../support.ts";
import { describeRules } from "./lint-cases.ts";

/** A game on the manual clock, with a client of its files that lets a poll pass after each step. */
async function robotFindings(play, options = {}) {
  const game = await engineFor({ lint: true, clock: "manual", dir: scratchFolder(), ...options });
  const { request, answer } = filesIn(game.dir);
  const polling = (act) => (argument) => {
    act(argument);
    game.advance(2000);
  };
  await play({
    game,
    write: polling((contents) => writeFileSync(request, contents)),
    append: polling((contents) => appendFileSync(request, contents)),
    withdraw: polling(() => rmSync(request)),
    read: () => rmSync(answer),
  });
  await game.dispose();
  return game.findings.map(({ rule, message }) => `${rule}: ${message}`);
}

const sending =
  (...requests) =>
  ({ game }) =>
    game.send(batch(...requests));

const clickOn =
  (name, ...before) =>
  async ({ game }, ...after) => {
    await game.send(batch(VIRTUAL, ...before));
    game.advance(1000);
    const { left, top } = game.engine.windows[0]
      .widgets()
      .flatMap(function all(node) {
        return [node, ...node.children.flatMap(all)];
      })
      .find((node) => node.name === name).rect;
    await game.send(batch(`mouse.click X=${left + 3} Y=${top + 3}`, ...after, PHYSICAL));
  };

/** Asks where a control is, lets something happen, and clicks the middle of the rectangle that it was given. */
const aimAt =
  (name, { before = [], between = [] } = {}) =>
  async ({ game }) => {
    await game.send(batch(VIRTUAL, ...before));
    game.advance(1000);
    const { left, top, right, bottom } = (await game.client.element(name)).globalRect;
    await game.send(batch("fps", ...between));
    game.advance(1000);
    await game.send(batch(`mouse.click X=${(left + right) >> 1} Y=${(top + bottom) >> 1}`, PHYSICAL));
  };

const TO_SETTINGS = "signal EVENT=Engine\\Cmd\\SwitchToScene\\Settings";

const afterSelecting = (...requests) =>
  sending(VIRTUAL, "mouse.click X=300 Y=120", "key.type TEXT=abc", "key.tap KEY=A MODS=ctrl", ...requests, PHYSICAL);

const UNFINISHED = "robot_in.txt never got its === line, so the engine did not take it";
const LEFT_ON = "the window Main was left in virtual mode";
const HOW_TO_END = "; end with input.mode and MODE: physical";
const HALF = "ID: 1\nCMD: fps\n";

const ROBOT_CASES = {
  "unfinished-request": {
    fires: [
      [({ write }) => write(HALF), UNFINISHED],
      [({ write, withdraw }) => [write(HALF), withdraw()], UNFINISHED],
      [({ write }) => [write(HALF), write(batch("scenes"))], UNFINISHED],
      [({ game }) => writeFileSync(filesIn(game.dir).request, ""), UNFINISHED],
      ...["", "\ufeff"].flatMap((bom) => {
        const bytes = () => Buffer.from(bom + batch("fps"), "utf16le");
        const message = `${UNFINISHED}; it looks like UTF-16, so write it as UTF-8`;
        return [bytes(), bytes().swap16()].map((encoded) => [({ write }) => write(encoded), message]);
      }),
    ],
    quiet: [({ write, append }) => [write(""), append(HALF), append("===\n")]],
  },
  "early-marker": {
    fires: [
      [({ write, append }) => [write(`${HALF}N: ===\n`), append("===\n")], /^early-marker: robot_in.txt held ===/],
    ],
    quiet: [({ write }) => write(`${HALF}N: ===\n===\n`)],
  },
  "typed-over-selection": {
    fires: [["key.type TEXT=x"], ["key.type TEXT=x", "key.tap KEY=Z MODS=ctrl"]].map((requests) => [
      afterSelecting(...requests),
      /^typed-over-selection: one character was typed over the selection in NameEdit,/,
    ]),
    quiet: [
      afterSelecting("key.type TEXT=x", "key.type TEXT=y"),
      afterSelecting("key.tap KEY=Delete", "key.type TEXT=x"),
    ],
  },
  "overlapping-fps": {
    fires: [
      [sending("fps METRICS=yes N=2", "fps METRICS=1 N=3"), /^overlapping-fps: two fps measurements waited at once/],
    ],
    quiet: [
      sending("fps METRICS=yes N=2", "fps METRICS=on", "fps"),
      async (client) => [
        await sending("fps METRICS=yes N=2")(client),
        await sending("scenes", "fps METRICS=yes N=2")(client),
      ],
    ],
  },
  "not-utf8": {
    fires: [
      [
        ({ write }) => write(Buffer.from(batch("ui.element NAME=Übermäßig"), "latin1")),
        "robot_in.txt is not UTF-8, so the engine garbles its text; write it as UTF-8",
      ],
    ],
    quiet: [({ write }) => write(batch("ui.element NAME=Übermäßig\uFFFD"))],
  },
  "empty-batch": {
    fires: [[({ write }) => write("id=1\ncmd=fps\n===\n"), /a batch held no request, so nothing answers it/]],
    quiet: [sending("fps")],
  },
  "missing-command": {
    fires: ["spec", "engine"].map((dialect) => [
      ({ write }) => write("ID: 7\nCOMMAND: fps\n===\n"),
      "the request 7 has no CMD line, so the real engine never answers it",
      { dialect },
    ]),
    quiet: [sending("fps")],
  },
  "unread-answer": {
    fires: [
      [
        ({ write }) => [write(batch("fps")), write(batch("fps"))],
        "new answers replaced a robot_out.txt that was still there; read and delete it before sending the next batch",
      ],
    ],
    quiet: [({ write, read }) => [write(batch("fps")), read(), write(batch("fps"))]],
  },
  "repeated-id": {
    fires: [
      [
        ({ write }) => write(`${HALF}---\n${HALF}---\n${HALF}===\n`),
        "ID 1 is used more than once in a batch, so its answers cannot be told apart",
      ],
    ],
    quiet: [async (client) => [await sending("fps", "fps")(client), await sending("fps")(client)]],
  },
  "unknown-command": {
    fires: [
      [sending("mouse.clik"), "there is no command mouse.clik; did you mean mouse.click?"],
      [sending("constructor"), "there is no command constructor"],
    ],
    quiet: [sending("UI.Tree", "car.state")],
  },
  "unknown-parameter": {
    fires: [
      [sending("ui.tree DEPHT=1"), "ui.tree ignores the parameter DEPHT; did you mean DEPTH?"],
      [sending("ui.tree __proto__=1"), "ui.tree ignores the parameter __PROTO__; it takes SCENE, DEPTH"],
      [sending("car.state FAST=1"), "car.state ignores the parameter FAST; it takes none"],
    ],
    quiet: [
      sending("ui.tree depth=1 Scene=Race"),
      ({ game }) => [game.engine.script.registerCommand("free", () => ""), game.send(batch("free ANY=1"))][1],
    ],
  },
  "misspelt-element": {
    fires: [[sending("ui.element NAME=okbuton"), "there is no element okbuton; did you mean OkButton?"]],
    quiet: [
      sending("ui.element NAME=okbutton", "ui.element NAME=GameOverBanner", "ui.element NAME=OkButton2"),
      sending(
        "ui.element NAME=OkButtons",
        "cmd TEXT=UseParent\tTMainScene;Create\tUILabel\tOkButtons",
        "ui.element NAME=OkButtons",
      ),
      sending("ui.element NAME=NameEdits", "cmd TEXT=Status.caption=NameEdits", "ui.tree"),
    ],
  },
  "lost-click": {
    fires: [
      [clickOn("OnlineButton"), "a click on OnlineButton was lost: it is disabled"],
      [clickOn("ShopButton"), "a click on ShopButton was lost: ComingSoon covers it"],
      [
        aimAt("SettingsButton", { between: ["cmd TEXT=Buttons.visible=false"] }),
        /was lost: it is inside Buttons, which is hidden/,
      ],
      [
        clickOn("SaveButton", "key.tap KEY=Escape"),
        "a click on SaveButton was lost: the modal scene ConfirmQuit shuts it out",
      ],
      [
        sending(VIRTUAL, "mouse.click X=512 Y=336 WAIT=no", "mouse.click", PHYSICAL),
        "a click on OkButton was lost: it came within 50 ms of the click before it",
        { dialect: "engine" },
      ],
      [
        aimAt("QuitButton", { between: ["cmd TEXT=QuitButton.visible=false"] }),
        /on QuitButton was lost: it is hidden$/,
      ],
      [aimAt("SaveButton", { between: ["cmd TEXT=SaveButton.y=600"] }), /on SaveButton was lost: it has moved since/],
      [aimAt("BackButton"), "a click on BackButton was lost: its scene Settings is not active"],
      [
        aimAt("BoxButton", { before: ["signal EVENT=UI\\Click\\PitButton"] }),
        "a click on BoxButton was lost: it is in the window Pit, so the click needs WINDOW: Pit",
      ],
      [
        aimAt("TeamEdit", { before: [TO_SETTINGS, "cmd TEXT=Form.height=30"] }),
        /on TeamEdit was lost: it is scrolled or clipped out of /,
      ],
    ],
    quiet: [
      clickOn("OkButton"),
      aimAt("OkButton"),
      aimAt("OkButton", { between: ["signal EVENT=Engine\\Cmd\\SwitchToScene\\TMainScene"] }),
      async ({ game }) => {
        const { globalRect } = await game.client.element("OnlineButton");
        game.inject({ kind: "move", x: globalRect.left + 3, y: globalRect.top + 3 });
        game.inject({ kind: "button", button: "left", down: true });
        game.step(2);
      },
    ],
  },
  "lost-signal": {
    fires: [
      [sending("signal EVENT=Game\\Pause"), "the signal Game\\Pause did nothing: nothing hears it"],
      [
        sending("signal EVENT=UI\\Cmd\\Hide:OkButon"),
        "the signal UI\\Cmd\\Hide:OkButon did nothing: element not found: OkButon; did you mean UI\\Cmd\\Hide:OkButton?",
      ],
    ],
    quiet: [sending("signal EVENT=UI\\Cmd\\Hide:OkButton")],
  },
  "failed-cmd": {
    fires: [
      [sending("cmd TEXT=x=1"), "a cmd was answered OK, but failed: x=1: unknown variable: x", { dialect: "engine" }],
    ],
    quiet: [sending("cmd TEXT=x=1")],
  },
  "lost-text": {
    fires: [
      [
        sending(VIRTUAL, "key.type TEXT=Ann", PHYSICAL),
        /typed text was lost: no element of the top scene has the focus/,
      ],
    ],
    quiet: [sending(VIRTUAL, "cmd TEXT=NameEdit.SetFocus", "key.type TEXT=Ann", PHYSICAL)],
  },
  "lost-key": {
    fires: [
      [
        sending(VIRTUAL, "key.tap KEY=F5", PHYSICAL),
        "the key F5 did nothing: no element, hot key or handler of the scene TMainScene takes it",
      ],
      [
        sending(VIRTUAL, "cmd TEXT=NameEdit.SetFocus", "key.tap KEY=A", PHYSICAL),
        "the key A typed nothing in NameEdit: only key.type enters text",
      ],
    ],
    quiet: [
      sending(VIRTUAL, "cmd TEXT=NameEdit.SetFocus", "key.down KEY=A", "key.type TEXT=a", "key.up KEY=A", PHYSICAL),
      sending(VIRTUAL, "key.tap KEY=Up", "key.tap KEY=S MODS=ctrl", PHYSICAL),
    ],
  },
  "double-click": {
    fires: [
      [
        (client) => clickOn("NameEdit")(client, "mouse.click"),
        /two clicks on NameEdit within 300 ms became a double click/,
      ],
    ],
    quiet: [clickOn("NameEdit")],
  },
  "input-left-on": {
    fires: [
      [sending(VIRTUAL), LEFT_ON + HOW_TO_END],
      [sending(VIRTUAL, "key.down KEY=W", "mouse.down"), `${LEFT_ON} with W, the left button held${HOW_TO_END}`],
    ],
    quiet: [sending(VIRTUAL, "key.down KEY=W", PHYSICAL), sending(VIRTUAL, "key.down KEY=W", "understudy.reset")],
  },
};

describeRules("a Robot client", ROBOT_RULES, ROBOT_CASES, robotFindings);

describe("lint", () => {
  it("speaks of an unfinished request while the client is still waiting", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    await robotFindings(({ game, write }) => {
      write(HALF);
      expect(game.findings).toEqual([]);
      vi.advanceTimersByTime(3000);
      expect(game.findings).toEqual([{ rule: "unfinished-request", message: UNFINISHED }]);
    });
  });

  it("judges a batch that was there before the game", async () => {
    const dir = scratchFolder();
    writeFileSync(filesIn(dir).request, batch("fsp"));
    const game = await engineFor({ dir, lint: true, startedAt: 0 });
    await filesIn(dir).take();
    expect(game.findings).toMatchObject([{ rule: "unknown-command" }]);
  });

  it("finds nothing in our own client", async () => {
    const findings = await robotFindings(async ({ game: { client } }) => {
      await client.ready();
      await client.fill("NameEdit", " a b ");
      await client.press("Ctrl+S", { holdMs: 20 });
      await client.click("PitButton");
      await client.click("BoxButton", { window: "Pit" });
    });
    expect(findings).toEqual([]);
  });

  it("finds a run with no request, and a fault that never fired, through any number of resets", async () => {
    const idle = ({ game }) => game.reset();
    expect(await robotFindings(idle)).toEqual([expect.stringMatching(/^no-contact: no request ever arrived/)]);
    const faults = ["crlf", "exit-pending=9"];
    const askThenReset = async (client) => [await sending("fps")(client), await idle(client)];
    expect(await robotFindings(askThenReset, { faults })).toEqual([
      "unfired-fault: the fault exit-pending never fired, so the client was not tried under it",
    ]);
  });

  it("turns off the rules that are allowed, and refuses one that it does not have", async () => {
    expect(await robotFindings(sending("fsp", VIRTUAL), { allow: ["unknown-command"] })).toEqual([
      expect.stringMatching(/^input-left-on/),
    ]);
    await expect(engineFor({ allow: ["lost-clik"] })).rejects.toThrow('unknown lint rule "lost-clik"; expected ');
  });

  it("keeps a bounded number of findings", async () => {
    const requests = Array.from({ length: MAX_FINDINGS + 5 }, (_, index) => `wrong${index}`);
    expect(await robotFindings(sending(...requests))).toHaveLength(MAX_FINDINGS);
  });
});
