import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createCanvas } from "@napi-rs/canvas";
import { expect, it } from "vitest";
import { createEngine } from "../../kit/library/create-engine.ts";
import { batchOf, tracePath } from "../kit/trace/support.ts";
import { scratchFolder } from "../support/bins.ts";
import { inChromium, soon } from "./browser.ts";
import { inspectedEngine, inspectedHost, PILL, sendAll, smallApp } from "./support.ts";

const CLICK_OK = "mouse.click X=512 Y=336";

function pngOf(colour) {
  const canvas = createCanvas(4, 4);
  Object.assign(canvas.getContext("2d"), { fillStyle: colour }).fillRect(0, 0, 4, 4);
  return canvas.encodeSync("png");
}

inChromium("the page, in Chromium", (open) => {
  it("clicks a button in the picture, picks an element, sends a batch and steps a frame", async () => {
    const { engine, api } = await inspectedEngine({ clock: "real", lint: true });
    const { page, textOf, press, clickPicture, send } = await open(api);

    await clickPicture(512, 336, 1024);
    await soon(() => engine.journal.ofType("click")).toMatchObject([{ element: "OkButton" }]);
    await textOf("Journal").toMatch(/click\s+OkButton/);
    await clickPicture(200, 120, 1024);
    await page.keyboard.type("Ada", { delay: 30 });
    await soon(() => engine.journal.ofType("text").at(-1)?.text).toBe("Ada");

    await press("Pick");
    await clickPicture(512, 336, 1024);
    await soon(() => page.getByRole("treeitem", { selected: true }).innerText()).toMatch(/OkButton\s+TUIButton/);
    await textOf("Selected element").toMatch(/button\.main\s+theme\.lss:\d+/);
    expect(engine.journal.ofType("click")).toHaveLength(1);

    await send("input.mode MODE=virtual\nkey.down KEY=Up\nui.element NAME=Clicks\nui.element NAME=Clocks");
    await textOf("Console").toContain("caption: Ready pressed: 1");
    await textOf("Picture").toMatch(/virtual input.*Up/s);
    await engine.send(batchOf("ui.element NAME=OkButon"));
    await page.getByRole("tab", { name: "Lint" }).click();
    await textOf("Lint").toMatch(/Lint\s+1\s.*OkButon/s);

    await press("Pause");
    await soon(() => engine.runner.isPaused).toBe(true);
    const frame = engine.engine.frameNum;
    await press("Step");
    await soon(() => page.getByTestId("frame").innerText()).toBe(String(frame + 1));
    await press("Resume");
    await soon(() => engine.engine.frameNum).toBeGreaterThan(frame + 1);
  });

  it("shows an edit at once, a mistake as an error, and markup as text", async () => {
    const markup = '<img src=x onerror="document.title=1">';
    const app = smallApp({ "Menu.xml": '<div background="#ff0000"><label>{words}</label></div>' }, { words: markup });
    const { page, textOf, send, colourAt } = await open((await inspectedEngine({ app })).api);
    await colourAt(190, 90).toBe("255,0,0,255");
    await send(`signal EVENT=${markup}\nui.tree`);
    for (const pane of ["Elements", "Console", "Journal"]) await textOf(pane).toContain("<img");
    expect(await page.locator("main img").count()).toBe(0);

    writeFileSync(join(app, "Menu.xml"), '<div background="#00ff00"/>');
    await colourAt(190, 90).toBe("0,255,0,255");
    writeFileSync(join(app, "Menu.xml"), "<dvi/>");
    await soon(() => page.getByRole("alert").innerText()).toContain("Menu.xml:1:1: <dvi>");
    await colourAt(190, 90).toBe("0,255,0,255");
  });

  it("walks 10,000 elements from the keyboard, with only the rows in view on the page", async () => {
    const rows = '<div><each in="{range(10000)}"><label id="Row{index}">Row {index}</label></each></div>';
    const { page, textOf } = await open((await inspectedEngine({ app: smallApp({ "Menu.xml": rows }) })).api);
    await textOf("Elements").toContain("10,001");
    await page.getByRole("tree").focus();
    for (const key of ["End", "ArrowUp"]) await page.keyboard.press(key);
    await textOf("Selected element").toContain("Row9998");
    expect(await page.getByRole("treeitem").count()).toBeLessThan(60);
    for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await soon(() => page.getByRole("treeitem").count()).toBe(1);
    await page.getByLabel("Find an element").fill("row 4321");
    await soon(() => page.getByRole("treeitem").allInnerTexts()).toEqual([expect.stringContaining("Row4321")]);
  });

  it("runs no frame of the fast clock for a mouse that only passes over", async () => {
    const { engine, api } = await inspectedEngine({ clock: "fast" });
    const { page, textOf } = await open(api);
    const frame = engine.engine.frameNum;
    await page.locator("canvas").hover();
    await page.getByRole("treeitem", { name: "TMainScene" }).click();
    await textOf("Selected element").toContain("TMainScene.xml");
    expect(engine.engine.frameNum).toBe(frame);
  });

  it("shows a host's frames, in a narrow window that does not scroll sideways", async () => {
    const { host, api } = await inspectedHost();
    const { page, textOf, clickPicture, send, colourAt } = await open(api, { width: 360, height: 700 });
    await textOf("Picture").toContain("No frame yet");
    await sendAll(host, PILL);
    await colourAt(10, 20).toBe("32,48,64,255");
    await clickPicture(50, 20, 400);
    await textOf("Selected element").toMatch(/\.pill\s+Pill\.lss:2/);
    expect(host.journal.ofType("request")).toHaveLength(PILL.length);
    await send("box Go");
    await textOf("Console").toContain("style padding 4 8 4 8");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  async function openTrace(options, play) {
    const trace = tracePath();
    const game = await createEngine({ trace, virtual: true, lint: true, ...options });
    await play(game);
    await game.dispose();
    return open({ address: pathToFileURL(trace).href });
  }

  it("opens a trace from the disk at its last mistake, and shows any request as it was", async () => {
    const { page, textOf, line, press, clickPicture } = await openTrace({}, async (game) => {
      await game.send(batchOf("understudy.mark NAME=counts", CLICK_OK, CLICK_OK));
      await game.send(batchOf("understudy.mark NAME=shops", "mouse.click X=800 Y=345", "key.down KEY=Up"));
    });
    await textOf("Picture").toMatch(/shops ›.*ShopButton.*ComingSoon.*took the click.*800, 345/s);
    await textOf("Selected element").toContain("ShopButton");
    await textOf("Journal").toMatch(/counts.*X=512.*shops\s+3 mistakes/s);
    expect(await page.getByRole("button", { name: /Pause|Reset|Send/ }).count()).toBe(0);

    await line("X=512").nth(1).click();
    await textOf("Journal").toMatch(/Clicks\s+caption Ready pressed: 1 → Ready pressed: 2/);
    await clickPicture(950, 738, 1024);
    await textOf("Selected element").toMatch(/caption\s+Ready pressed: 2/);
    await press("Before");
    await textOf("Selected element").toMatch(/caption\s+Ready pressed: 1/);
  });

  it("paints a trace's pictures as they were, and keeps markup as text", async () => {
    const markup = '</script><!--<img src=x onerror="document.title=1">';
    const xml =
      '<div id="All" background="#ff0000"><img src="a.png" width="50" height="50"/><label>{words}</label></div>';
    const app = smallApp({ "Menu.xml": xml }, { words: markup });
    writeFileSync(join(app, "a.png"), pngOf("#0000ff"));
    const { page, textOf, line, colourAt } = await openTrace({ app, lint: false }, async (game) => {
      await game.send(batchOf(`understudy.mark NAME=${markup}`, "fps"));
      await game.send(batchOf("cmd TEXT=Menu.visible=false"));
    });
    await colourAt(190, 90).toBe("0,0,0,255");
    await line("fps").click();
    await colourAt(190, 90).toBe("255,0,0,255");
    await colourAt(20, 20).toBe("0,0,255,255");
    for (const pane of ["Elements", "Journal", "Picture"]) await textOf(pane).toContain("</script><!--<img");
    expect(await page.locator("main img").count()).toBe(0);
  });

  it("goes back in a live run, and returns", async () => {
    const { engine, api } = await inspectedEngine({ virtual: true });
    await engine.send(batchOf(CLICK_OK, CLICK_OK));
    const { page, textOf, line, press } = await open(api);
    await page.getByLabel("Find an element").fill("Clicks");
    await line("mouse.click").first().click();
    await textOf("Elements").toContain("Ready pressed: 1");
    await press("Back to live");
    await textOf("Elements").toContain("Ready pressed: 2");
  });

  it("keeps a widget's state and the selection with its id through an edit, and masks a password", async () => {
    const form = (above) => `<div>${above}<input id="Pin" type="password"/><input id="Tick" type="checkbox"/></div>`;
    const app = smallApp({ "Menu.xml": form("") });
    const { engine, api } = await inspectedEngine({ app });
    await engine.client.fill("Pin", "4711");
    await engine.client.click("Tick");
    const { page, textOf, tab } = await open(api);
    await page.getByRole("treeitem", { name: "Pin" }).click();
    await tab("Fields");
    await textOf("Selected element").toMatch(/Pin.*text\s+\*{4}\s/s);

    writeFileSync(join(app, "Menu.xml"), form('<input id="Team"/>'));
    await textOf("Elements").toContain("Team");
    await textOf("Selected element").toMatch(/Pin.*text\s+\*{4}\s/s);
    await page.getByRole("treeitem", { name: "Team" }).click();
    await textOf("Selected element").toMatch(/Team.*text\s+caret/s);
    await page.getByRole("treeitem", { name: "Tick" }).click();
    await textOf("Selected element").toMatch(/checked\s+true/);
  });

  it("credits what the game has set to the game", async () => {
    const app = smallApp({ "Menu.xml": '<div><button id="Go" position="absolute" left="5">Go</button></div>' });
    const { engine, api } = await inspectedEngine({ app });
    await engine.send(batchOf("cmd TEXT=Go.x=70"));
    const { page, textOf } = await open(api);
    await page.getByRole("treeitem", { name: "Go" }).click();
    await textOf("Selected element").toMatch(
      /set by the game.*only after Reset.*left: 70.*attributes\s+Menu.xml:1.*left: 5/s,
    );
  });

  it("is handed the end of a run, and goes on working without the server", async () => {
    const { engine, api } = await inspectedEngine({ lint: true, faults: ["crlf"] });
    const { page, textOf, tab, colourAt } = await open(api);
    await textOf("Elements").toContain("TMainScene");
    await engine.send(batchOf("input.mode MODE=virtual", CLICK_OK, "key.down KEY=Up"));
    await engine.dispose();
    await api.close();
    await soon(() => page.getByRole("status").first().innerText()).toContain("The run is over");
    await textOf("Journal").toMatch(/key.down KEY=Up\s+OK/);
    await page.getByRole("treeitem", { name: "Laps TUIElement" }).click();
    await textOf("Selected element").toContain("theme.lss");
    await colourAt(512, 480).not.toBe("0,0,0,0");
    await tab("Lint");
    await textOf("Lint").toContain("Up");
    await tab("Faults");
    await textOf("Faults").toMatch(/crlf.*has fired/s);
  });

  it("searches the whole of a long run, answers included, and holds still while it goes on", async () => {
    const { engine, api } = await inspectedEngine();
    const fill = (count) => Array(count).fill("input.state");
    await engine.send(batchOf(...fill(20), "dance", ...fill(15_000), "ui.element NAME=Nobody", ...fill(15_000)));
    expect(engine.journal.dropped.entries).toBeGreaterThan(0);
    const { page, textOf, line } = await open(api);
    await page.getByLabel("Show").selectOption("Trouble");
    await soon(() => line("").allInnerTexts()).toEqual([
      expect.stringMatching(/dance\s+ERROR/),
      expect.stringMatching(/Nobody\s+ERROR/),
    ]);
    await line("dance").click();
    await page.getByLabel("Show").selectOption("Overview");
    await soon(() => line("dance").isVisible()).toBe(true);
    const place = await line("dance").boundingBox();
    await engine.send(batchOf(...fill(6000), "sing"));
    await textOf("Journal").toMatch(/3 mistakes.*unknown command: dance/s);
    expect(await line("dance").boundingBox()).toEqual(place);
    await page.getByLabel("Filter the journal").fill("element not found");
    await soon(() => line("").allInnerTexts()).toEqual([expect.stringContaining("Nobody")]);
  });

  it("shows which faults are active, and lets a held answer go when one is cleared", async () => {
    const { engine, api } = await inspectedEngine({ clock: "fast", faults: ["crlf", "slow-answers=600000"] });
    const answered = engine.send(batchOf("fps"));
    const { textOf, tab, press } = await open(api);
    await textOf("Journal").toMatch(/fps\s+held by slow-answers/);
    await tab("Faults");
    await press("Clear slow-answers");
    expect(await answered).toContain("STATUS: OK\r\n");
    await textOf("Faults").toMatch(/has fired, and is still active.*Set: crlf\s/s);
    await press("Set late-scenes");
    await soon(() => engine.faults.length).toBe(2);
    expect(await engine.send(batchOf("scenes"))).toContain("no scenes available");
    await press("Clear all");
    await textOf("Faults").toContain("No fault is set");
  });

  it("keeps the console from lint and the faults", async () => {
    const { host, api } = await inspectedHost({ lint: true, faults: ["die-mid-frame"] });
    await sendAll(host, PILL.slice(0, -1));
    const { textOf, send } = await open(api);
    await send("frame 0\nfrmae");
    await textOf("Console").toMatch(/end.*unknown request frmae/s);
    expect([host.ended, host.findings]).toEqual([false, []]);
  });

  it("shows all that check finds, from the start, and takes back what has been mended", async () => {
    const xml = '<div><label id="A">a</label><label id="A">b</label><img src="gone.png"/></div>';
    const app = smallApp({ "Menu.xml": xml, "Menu.lss": "#A { position: absolut; }" });
    const { alerts, press } = await open((await inspectedEngine({ app, onProblem() {} })).api);
    for (const word of ["3 mistakes", "Menu.lss:1", "absolut", "gone.png"]) await alerts().toContain(word);
    writeFileSync(join(app, "gone.png"), pngOf("red"));
    await alerts().toContain("2 mistakes");

    writeFileSync(join(app, "Menu.xml"), "<dvi/>");
    await alerts().toContain("The edit was not loaded");
    await press("Reset");
    await alerts().toContain("mend it first");
    writeFileSync(join(app, "Menu.lss"), "");
    writeFileSync(join(app, "Menu.xml"), "<div/>");
    await alerts().toBe("");
  });

  it("says nothing of input that came too late for a window, and says that a request is waiting", async () => {
    const { engine, api } = await inspectedEngine({ clock: "real" });
    engine.engine.script.openWindow("Pit");
    const { page, textOf, tab, press, send, clickPicture } = await open(api);
    await tab("Pit");
    await clickPicture(5, 5, 360);
    await page.keyboard.down("Shift");
    engine.closeWindow("Pit");
    await soon(() => page.getByRole("tab", { name: "Pit" }).count()).toBe(0);
    await page.keyboard.up("Shift");

    await press("Pause");
    expect(await page.getByRole("alert").count()).toBe(0);
    await page.getByLabel("Step through").check();
    await send("fps");
    await textOf("Picture").toMatch(/A request is waiting, and the clock is paused/);
    await press("Run to the poll");
    await textOf("Console").toContain("fps: OK");
    await press("Reset");
    await soon(async () => await api.get("state")).toMatchObject({ run: 2, paused: true });
  });

  it("passes on pasted and composed text, and lets go of a key when the page is reloaded", async () => {
    const { engine, api } = await inspectedEngine({ clock: "real" });
    const { page, clickPicture } = await open(api);
    await page.context().grantPermissions(["clipboard-write"]);
    await clickPicture(200, 120, 1024);
    await page.evaluate(() => navigator.clipboard.writeText("Zoë "));
    await page.keyboard.press("Control+V");
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
    await page.keyboard.insertText("你");
    await soon(() => engine.journal.ofType("text").at(-1)?.text).toBe("Zoë 你");
    await page.keyboard.down("ArrowUp");
    await soon(() => engine.engine.window().input.keys).toEqual(["Up"]);
    await page.reload();
    await soon(() => engine.engine.window().input.keys).toEqual([]);
  });

  it("finds by class and with Enter, says when nothing matches, and never cuts a flag off", async () => {
    const { page, textOf } = await open((await inspectedEngine()).api, { width: 1000, height: 700 });
    await textOf("Elements").toContain("ConfirmQuit");
    const cutOff = (flags) =>
      flags.filter((flag) => flag.getBoundingClientRect().right > flag.parentElement.getBoundingClientRect().right)
        .length;
    expect(await page.locator(".flag").evaluateAll(cutOff)).toBe(0);
    await page.getByLabel("Find an element").fill(".main");
    await page.keyboard.press("Enter");
    await textOf("Selected element").toContain("QuitYes");
    await page.keyboard.press("Enter");
    await textOf("Selected element").toContain("OkButton");
    await page.getByLabel("Find an element").fill("zebra");
    await textOf("Elements").toContain("No element");
  });

  it("rereads a host's picture file", async () => {
    const path = join(scratchFolder(), "a.png");
    writeFileSync(path, pngOf("#ff0000"));
    const { host, api } = await inspectedHost();
    await sendAll(host, ["viewport 50 50 1", `load A ${JSON.stringify(`<img src="${path}"/>`)} ""`, "show A", "frame"]);
    const { colourAt } = await open(api);
    await colourAt(9, 9).toBe("255,0,0,255");
    writeFileSync(path, pngOf("#00ff00"));
    await colourAt(9, 9).toBe("0,255,0,255");
  });
});
