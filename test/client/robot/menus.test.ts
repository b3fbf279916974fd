import { join } from "node:path";
import { expect, it } from "vitest";
import { createEngine, RobotClient } from "../../../index.ts";
import { captureWatching } from "../../../kit/capture/capture.ts";
import { CaptureFolder } from "../../../kit/capture/capture-folder.ts";
import { scratchFolder } from "../../support/bins.ts";
import { runCommand } from "../../support/command.ts";
import { appFolder, startGame } from "../game.ts";

const EDITOR = `<div>
  <menubar id="Bar">
    <menu caption="&amp;File">
      <menuitem shortcut="Ctrl+N" on-click="set log = 'new'">&amp;New</menuitem>
      <separator/>
      <menu caption="Recent files"><menuitem on-click="set log = 'notes'">notes.txt</menuitem></menu>
      <menuitem on-click="showQuestion('Sure?', 'Editor\\Yes')">Wipe</menuitem>
    </menu>
    <menu caption="&amp;Edit"><menuitem disabled>Undo</menuitem></menu>
  </menubar>
  <button id="More" on-click="openMenu('Tools')">More</button>
  <menu id="Tools"><menuitem on-click="set log = 'sorted'">Sort</menuitem></menu>
  <row height="40"><div width="50"/><splitter resizes/><label id="Log">{log}</label></row>
</div>`;

function startEditor() {
  const app = appFolder(
    [{ name: "Editor", model: { log: "-" } }],
    { "Editor.xml": EDITOR },
    { stock: ["loading", "message", "console"] },
  );
  const script = (game) => game.onSignal("Editor\\Yes", () => game.scene("Editor").set({ log: "wiped" }));
  return startGame({ app, script, dialect: "latest" });
}

it("drives menus by caption, by name and by path", async () => {
  const { dir } = await startEditor();
  const drive = async (...args) => {
    const { stdout, stderr } = await runCommand("drive", "--dir", dir, ...args);
    return stdout + stderr;
  };
  expect(await drive("look")).toContain('heading Bar\\File "File"\n');
  expect(await drive("click", "New")).toBe('~ label Log "-" -> "new"\n');
  expect(await drive("select", "File", "Recent files > notes.txt")).toBe('~ label Log "new" -> "notes"\n');
  expect(await drive("select", "More", "Sort")).toContain('"notes" -> "sorted"');
  expect(await drive("click", "Bar\\File\\Recent_files\\notes_txt")).toContain('"sorted" -> "notes"');
  expect(await drive("click", "Undo", "--timeout", "1000")).toContain("it is disabled");
  expect(await drive("click", "Wipe")).toMatch(/^\+ scene MessageScene \(modal dialog\)/);
  expect(await drive("click", "Yes")).toContain('"notes" -> "wiped"');
});

it("captures menus as menus, and the stock scenes as stock", async () => {
  const { dir, robot } = await startEditor();
  const out = join(scratchFolder(), "fake");
  expect((await runCommand("capture", "--dir", dir, out)).stderr).not.toContain("plain boxes");
  const copy = await startGame({ app: out, dialect: "latest" });
  const listings = async (client) => (await client.sendBatch([["scenes"], ["ui.tree"]])).flatMap(({ lines }) => lines);
  expect(await listings(copy.robot)).toEqual(await listings(robot));
  expect([copy.problems, (await runCommand("check", out)).status]).toEqual([[], 0]);
  await copy.robot.press("Win+~");
  await copy.robot.waitFor("Console\\Input");
});

it("learns what menus' lines and the message box do", async () => {
  const choose = (log, act) => async (robot) => {
    await act(robot);
    await robot.waitFor("Log", { caption: log });
  };
  const tests = [
    choose("notes", (robot) => robot.select("Bar\\File", "Recent files > notes.txt")),
    choose("sorted", (robot) => robot.select("More", "Sort")),
    choose("wiped", (robot) => robot.click({ caption: "Wipe" }).then(() => robot.click("Message\\YES"))),
  ];
  const [{ dir }, clientDir, out] = [await startEditor(), scratchFolder(), join(scratchFolder(), "fake")];
  await captureWatching(
    new CaptureFolder(out),
    { gameDir: dir, clientDir, timeoutMs: 10_000, onProblem: expect.unreachable },
    async () => {
      const robot = new RobotClient({ dir: clientDir });
      for (const test of tests) await test(robot);
      return robot.close().then(() => 0);
    },
  );
  const fake = await createEngine({ app: out, dialect: "latest", lint: true });
  for (const test of [...tests.toReversed(), ...tests]) await test(fake.client);
  await fake.dispose();
  expect(fake.findings).toEqual([]);
});
