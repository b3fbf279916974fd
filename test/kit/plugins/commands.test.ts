import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { conformanceApp } from "../../../conformance/suite/robot/games.ts";
import { createEngine } from "../../../index.ts";
import { RelayedGame } from "../../../kit/relay/relayed-game.ts";
import { readAnswers } from "../../../protocol/robot/read-answers.ts";
import { scratchFolder } from "../../support/bins.ts";
import { batch, engineFor, VIRTUAL } from "../support.ts";

const FIND_AND_WAIT = "examples/plugins/find-and-wait/plugin.mjs";
const app = conformanceApp();
const passesOn = (use) => use.command("*", async (request, next) => ({ ...(await next(request)) }));
const ask = async (game, ...requests) => readAnswers(await game.send(batch(...requests)));
const idsOf = (answers) => answers.map(({ id }) => id).join(" ");

/** A relay, with the game behind it, whose journal shows the batches that it got. */
async function relayFor(options) {
  const behind = await engineFor({ app, dir: scratchFolder(), journal: true });
  const relay = await new RelayedGame({ dialect: "spec", target: { dir: behind.dir }, ...options }).start();
  onTestFinished(() => relay.close());
  const seen = behind.journal.lastSeq;
  return { relay, batches: () => behind.journal.since(seen).flatMap(({ ids }) => ids?.join(" ") ?? []) };
}

const GAMES = {
  "our engine": (options) => engineFor({ app, ...options }),
  "a target": async (options) => (await relayFor(options)).relay,
};

describe.each(Object.entries(GAMES))("in front of %s, a plug-in", (_name, gameWith) => {
  it("wraps a command, adds one, and lets a later plug-in answer what it asks", async () => {
    const outer = (use) => {
      use.command("UI.Element", async (request, next) => {
        const answer = await next({ ...request, params: { name: "Go" } });
        const { lines } = await next({ command: "mood", params: { LOUD: true, N: 2, NONE: undefined } });
        return { ...answer, lines: [answer.lines[0], ...lines] };
      });
    };
    const inner = (use) => use.command("mood", ({ params }) => ({ ok: true, lines: [JSON.stringify(params)] }));
    const game = await gameWith({ plugins: [outer, inner] });
    expect(await ask(game, "ui.element NAME=x", "mood a=b", "nothing")).toMatchObject([
      { id: "1", lines: ["name: Go", '{"LOUD":"yes","N":"2"}'] },
      { id: "2", lines: ['{"A":"b"}'] },
      { id: "3", message: "unknown command: nothing" },
    ]);
  });

  it("reorders nothing by being slow, by not waiting, or by asking several things at once", async () => {
    const write = (text) => ({ command: "cmd", params: { TEXT: `Clicks.caption=${text}` } });
    const plugin = (use) => {
      use.command("slow", (_request, next) => sleep(30).then(() => next(write("slow"))));
      use.command("careless", (_request, next) => void next(write("careless")) ?? { ok: true });
      use.command("both", async (_request, next) => {
        const [, read] = await Promise.all([
          next(write("both")),
          next({ command: "ui.element", params: { NAME: "Clicks" } }),
        ]);
        return read;
      });
    };
    const read = "ui.element NAME=Clicks";
    const answers = await ask(await gameWith({ plugins: [plugin] }), read, "slow", read, "careless", read, "both");
    expect(idsOf(answers)).toBe("1 2 3 4 5 6");
    const captions = answers.flatMap(({ lines }) => lines.filter((line) => line.startsWith("caption")));
    expect(captions).toEqual(["caption: 0", "caption: slow", "caption: careless", "caption: both"]);
  });

  it("waits with ui.wait, which holds back the requests after it", async () => {
    const game = await gameWith({ plugins: [FIND_AND_WAIT] });
    const [{ lines }] = await ask(game, "ui.element NAME=Go");
    const [x, y] = lines.find((line) => line.startsWith("globalRect")).match(/\d+/g);
    const click = `mouse.click X=${Number(x) + 2} Y=${Number(y) + 2} WAIT=no`;
    const answers = await ask(game, VIRTUAL, click, "ui.wait NAME=Clicks CAPTION=1", "ui.element NAME=Clicks");
    expect(answers[2].lines).toContain("ELEMENT: Clicks");
    expect(answers[3].lines).toContain("caption: 1");
  });

  it("can ask for a reset, and sees our own commands", async () => {
    const seen = [];
    const plugin = (use) => {
      use.command("fresh", async (_request, next) => {
        await next({ command: "windows" });
        return next({ command: "understudy.reset" });
      });
      use.command("*", (request, next) => seen.push(request.command) && next(request));
    };
    const game = await gameWith({ plugins: [plugin] });
    const answers = await ask(game, "cmd TEXT=Clicks.caption='x'", "fresh", "ui.element NAME=Clicks");
    expect(answers[2].lines).toContain("caption: 0");
    expect(seen).toEqual(["cmd", "windows", "understudy.reset", "ui.element"]);
  });

  it("merges batches that overlap in the files, whether or not the first is wrapped", async () => {
    const dir = scratchFolder();
    const plugin = (use) => use.command("mood", () => ({ ok: true }));
    await gameWith({ dir, plugins: [plugin], ...(_name === "our engine" && { clock: "real" }) });
    const [input, output] = [join(dir, "robot_in.txt"), join(dir, "robot_out.txt")];
    const first = _name === "our engine" ? "CMD: app.gate" : "CMD: app.echo\nPOLLS: 1210";
    writeFileSync(input, `ID: a\n${first}\n===\n`);
    await vi.waitFor(() => expect(existsSync(input)).toBe(false), { timeout: 10_000, interval: 2 });
    writeFileSync(input, batch("mood", "app.open"));
    const merged = () => readAnswers(readFileSync(output, "utf8")).map(({ id }) => id);
    await vi.waitFor(() => expect(merged().sort()).toEqual(["1", "2", "a"]), 20_000);
  });
});

describe("on our engine", () => {
  it.each(["fast", "manual", "real"])("each further call of next costs one poll on the %s clock", async (clock) => {
    const frameNum = ({ lines }) => Number(lines.find((line) => line.startsWith("frameNum")).split(" ")[1]);
    const plugin = (use) =>
      use.command("thrice", async (_request, next) => {
        await next({ command: "fps" });
        await next({ command: "fps" });
        return next({ command: "fps" });
      });
    const game = await engineFor({ clock, plugins: [passesOn, plugin] });
    const [a, b, c, d] = (await ask(game, "fps", "fps", "thrice", "fps")).map(frameNum);
    expect([b, d]).toEqual([a, c]);
    if (clock === "real") expect(c - a).toBeGreaterThanOrEqual(2);
    else expect(c - a).toBe(12);
  });

  it("a postponed answer comes last, unless a plug-in asked for it for its own ends", async () => {
    const plugin = (use) =>
      use.command("pause", (_request, next) => next({ command: "fps", params: { METRICS: true, N: 3 } }));
    const game = await engineFor({ plugins: [passesOn, plugin] });
    expect(idsOf(await ask(game, "fps METRICS=yes N=3", "windows"))).toBe("2 1");
    expect(idsOf(await ask(game, "pause", "windows"))).toBe("1 2");
  });

  it("the fast clock runs the same frames as with no plug-in", async () => {
    const framesWith = async (plugins) => {
      vi.useFakeTimers({ toFake: ["performance"] });
      onTestFinished(() => void vi.useRealTimers());
      const game = await engineFor({ app, plugins, journal: true });
      await ask(game, VIRTUAL, "mouse.click X=20 Y=20", "fps METRICS=yes N=9", "key.tap KEY=A HOLD=300");
      game.step();
      await ask(game, "fps");
      return game.journal.entries;
    };
    expect(await framesWith([passesOn])).toEqual(await framesWith([]));
  });

  it("a batch that is posted on the manual clock is answered by stepping", async () => {
    const game = await engineFor({ clock: "manual", plugins: [passesOn] });
    const answers = game.post(batch("fps", "fps", "windows"));
    game.step(3);
    expect(idsOf(readAnswers(await answers))).toBe("1 2 3");
    expect(game.engine.frameNum).toBe(3);
  });

  it("the requests after a reset wait for the fresh game's first poll", async () => {
    const game = await engineFor({ clock: "manual", plugins: [passesOn] });
    const answers = await ask(game, "fps", "fps", "understudy.reset", "fps", "scenes");
    expect(answers[3].lines).toEqual(answers[0].lines);
    expect(idsOf(answers)).toBe("1 2 3 4 5");
  });

  it("a handler that is slow on purpose neither delays the end nor fails the run", async () => {
    let hasStarted = false;
    const stall = () => new Promise(() => (hasStarted = true));
    const game = await createEngine({ plugins: [(use) => use.command("fps", stall, { timeoutMs: 600_000 })] });
    const answers = ask(game, "fps", "windows");
    await vi.waitFor(() => expect(hasStarted).toBe(true), 20_000);
    await game.dispose();
    expect(await answers).toEqual([]);
  });

  it("a batch gets no answer if the game ends while a plug-in waits", async () => {
    const game = await engineFor({ plugins: [FIND_AND_WAIT] });
    expect(await ask(game, "signal EVENT=Engine\\Cmd\\Exit", "ui.wait NAME=Nobody", "fps")).toEqual([]);
  });
});

describe("in front of a target", () => {
  it("requests that only read share a batch, and one that changes the game waits for its handler", async () => {
    const { relay, batches } = await relayFor({ plugins: [passesOn] });
    await ask(relay, VIRTUAL, "windows", "scenes", "input.reset", "ui.tree", "fps");
    expect(batches()).toEqual(["1 2 3", "4 5 6"]);
  });

  it("requests that a handler only hands on stay one batch, and one that it answers itself keeps its place", async () => {
    const rule = (use) =>
      use.command("*", (request, next) => (request.command === "cmd" ? { ok: true } : next(request)));
    const { relay, batches } = await relayFor({ plugins: [rule] });
    expect(idsOf(await ask(relay, "app.gate", VIRTUAL, "app.open"))).toBe("2 3 1");
    expect(idsOf(await ask(relay, VIRTUAL, "input.reset", "cmd", "input.reset"))).toBe("1 2 3 4");
    expect(batches()).toEqual(["1 2 3", "1 2", "4"]);
  });

  it("a change that a plug-in keeps back never reaches the game, and a postponed answer is still overtaken", async () => {
    const plugin = (use) => use.command("cmd", () => ({ ok: false, message: "no" }));
    const { relay, batches } = await relayFor({ plugins: [plugin] });
    expect(idsOf(await ask(relay, "fps METRICS=yes N=2", "windows", "cmd TEXT=x", "scenes"))).toBe("2 3 1 4");
    expect(batches()).toEqual(["1 2", "4"]);
  });
});

describe("a plug-in that fails", () => {
  const HANDLERS = {
    throws: ["() => {\n\n throw new Error('oops') }", ":4: oops"],
    "never answers": [
      "() => new Promise(() => {}), { timeoutMs: 20 }",
      ":2: its handler of odd gave no answer within 20 ms",
    ],
    "returns nothing": ["() => {}", ":2: a handler must return { ok, message, lines }, not undefined"],
    "writes two lines as one": [
      "() => ({ ok: true, lines: ['a\\nb'] })",
      ":2: each of an answer's lines must be one line",
    ],
    "ends its own answer": ["() => ({ ok: true, lines: ['==='] })", ":2: an answer's lines must leave out the ==="],
    "sends a line break": [
      "(r, next) =>\n next({ command: 'cmd', params: { TEXT: 'a\\nb' } })",
      ":3: the parameter TEXT must be one line",
    ],
    "calls next with nothing": ["(r, next) => next()", ":2: next takes { command, params }, not undefined"],
  };

  it.each(Object.entries(HANDLERS))(
    "because it %s costs one request, and fails the run",
    async (_why, [code, message]) => {
      const file = join(scratchFolder(), "odd one.mjs");
      writeFileSync(file, `export default (use) => {\n  use.command("odd", ${code});\n};\n`);
      const game = await createEngine({ plugins: [file], journal: true });
      const answers = await ask(game, "fps", "odd", "fps");
      expect(answers.map(({ ok }) => ok)).toEqual([true, false, true]);
      expect(answers[1].message).toContain(`odd one.mjs${message}`);
      expect(game.journal.ofType("failure")).toHaveLength(1);
      await expect(game.dispose()).rejects.toThrow(answers[1].message);
    },
  );
});

describe("lint", () => {
  it("knows a plug-in's names, and takes its findings", async () => {
    const rule = (use) =>
      use.command(
        "cmd",
        (request, next) => {
          use.report("no-cmd", "use the UI");
          use.report("allowed", "never seen");
          return next(request);
        },
        { params: { WHY: "a reason" } },
      );
    const game = await engineFor({ lint: true, allow: ["allowed"], plugins: [FIND_AND_WAIT, rule] });
    await ask(game, "ui.find NAME=x CAPTON=y", "ui.wai", "cmd TEXT=1 WHY=so");
    expect(game.findings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/CAPTON.*CAPTION/),
      "use the UI",
      expect.stringMatching(/ui\.wai.*ui\.wait/),
    ]);
  });
});
