import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createHost } from "../../index.ts";
import { scratchFolder, understudy } from "../support/bins.ts";
import { errorsIn, previewHost, request, textsIn } from "../support/host.ts";

const latest = (options = {}) => previewHost({ dialect: "latest", ...options });
const callsIn = (lines: string[]) => lines.filter((line) => line.startsWith("call ")).map((line) => line.split('"')[3]);

describe("the default font", () => {
  const NO_FONT = 'ok ui-preview 1 "" ""';
  const widthsIn = (lines: string[]) =>
    lines.filter((line) => line.startsWith("text ")).map((line) => line.split(" ")[4]);

  it("is Noto Sans, where a code point outside ludic's set measures as a question mark", async () => {
    const { send, show } = await latest();
    expect((await send("hello"))[0]).toMatch(/noto-sans" ""$/);
    expect(widthsIn(await show("<div><p>Hello, Ida</p><p>??????????</p><p>ẀẀẀẀẀẀẀẀẀẀ</p></div>"))).toEqual([
      "71",
      "69",
      "69",
    ]);
  });

  it("is only in the latest dialect, and can be switched off", async () => {
    for (const options of [{ dialect: "engine" }, { defaultFont: false }])
      expect(await (await latest(options)).send("hello")).toEqual([NO_FONT]);
    const host = await createHost({ dialect: "latest", defaultFont: false });
    onTestFinished(() => host.dispose());
    expect(await host.client.hello()).toMatchObject({ font: "" });
    expect(understudy(["ui-preview", "--dialect", "latest", "--no-default-font"], { input: "hello" }).stdout).toBe(
      `${NO_FONT}\n`,
    );
  });

  it("is used after a bad --font, which is still complained of", () => {
    const { stdout, stderr } = understudy(["ui-preview", "--dialect", "latest", "--font", "nowhere"], {
      input: "hello",
    });
    expect([stdout, stderr]).toEqual([expect.stringContaining("noto-sans"), expect.stringContaining("in nowhere")]);
  });

  it("comes from LUDIC_HOME if that has one", async () => {
    const home = scratchFolder();
    vi.stubEnv("LUDIC_HOME", home);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await (await latest()).send("hello"))[0]).toMatch(/noto-sans" ""$/);
    mkdirSync(join(home, "fonts/noto-sans/baked"), { recursive: true });
    writeFileSync(join(home, "fonts/noto-sans/baked/font.json"), '{"adv": [1]}');
    expect(await (await latest()).send("hello")).toEqual([
      `ok ui-preview 1 ${JSON.stringify(`${home}/fonts/noto-sans/baked`)} ""`,
    ]);
  });
});

it("reads a broken \\u escape as U+FFFD, in JSON only", async () => {
  const { send } = await latest();
  await send(
    String.raw`load A "<p>{s} \ud83d</p>" ""`,
    String.raw`model A {"s": "\ud83d\ude00 \ude00 \uzz \\uzz"}`,
    "show A",
  );
  expect(textsIn(await send("frame"))).toEqual(["😀 \uFFFD \uFFFDzz \\uzz \uFFFD"]);
  expect(await send(String.raw`show C:\users`)).toEqual([request("fail", String.raw`show C:\users: load it first`)]);
});

it.each([
  ["engine", 2],
  ["latest", 0],
])("in the %s dialect, says two bad property names %i more times after a load", async (dialect, again) => {
  const { show } = await previewHost({ dialect });
  const errors = async () => errorsIn(await show("<p/>", "p { colour: red; cursor: hand; color: nope }"));
  expect([(await errors()).length, (await errors()).length]).toEqual([3, 1 + again]);
});

describe("picking", () => {
  it("reaches an overhanging child only while the scope is hit, and gives the press to its nearest taker", async () => {
    const { send, show } = await latest();
    const overhang = '<div position="absolute" left="50" w="20" h="20"/>';
    const click = () => send("input pointer 60 10 1", "frame", "input pointer 60 10 0", "frame");
    await show(`<div><div w="20" h="20" on-click="go()" on-close="shut()">${overhang}</div></div>`);
    expect(callsIn(await click())).toEqual(["go"]);
    await show(`<div><div popover w="20" h="20" on-click="go()">${overhang}</div></div>`);
    expect(callsIn(await click())).toEqual([]);
  });

  it("misses a wheel taker where the pointer, moved down by the offset, is below the box", async () => {
    const { send, show } = await latest();
    await show(
      '<scroll w="100" h="100" scroll-top="50" on-scroll="scrolled()"><div w="90" h="400" on-wheel="taken()"/></scroll>',
    );
    const wheelAt = async (y: number) => callsIn(await send(`input pointer 10 ${y} 0`, "input wheel -1", "frame"));
    expect([await wheelAt(49), await wheelAt(50)]).toEqual([["taken"], ["scrolled", "taken"]]);
  });
});

describe.each(["spec", "engine", "latest"])("tabs in the %s dialect", (dialect) => {
  const button = (name: string, more = "") => `<button on-click="${name}()" ${more}/>`;
  const after = async (xml: string, ...keys: string[]) => {
    const { send, show } = await previewHost({ dialect });
    await show(`<div>${xml}</div>`);
    const reached: string[] = [];
    for (const key of keys)
      reached.push(...callsIn(await send(`input key ${key}`, "frame", "input key enter", "frame")));
    return reached.join(" ");
  };

  it("go down into an inner strip, and back up to the selected outer tab", async () => {
    const outer = button("a", 'role="tab" autofocus') + button("b", 'role="tab" aria-selected');
    const inner = button("x", 'role="tab"') + button("y", 'role="tab"');
    expect(
      await after(`<row>${outer}</row><row>${inner}</row>${button("z")}`, "down", "left", "down", "up", "up"),
    ).toBe("x y z x b");
  });

  it("stay on a tab that is alone, and walk on if its panel has no control", async () => {
    expect(await after(button("a", 'role="tab" aria-controls="none" autofocus') + button("z"), "right", "down")).toBe(
      "a z",
    );
  });
});
