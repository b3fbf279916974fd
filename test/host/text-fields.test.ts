import { describe, expect, it } from "vitest";
import { previewHost, request, textsIn } from "../support/host.ts";

// With no font, each character is 8 pixels wide. A field is 200 by 20, and its text starts at x = 0.
const FLAT = `input { padding: 0; gap: 0 }
  .ui-field { flex-direction: row; width: 200px; height: 20px; padding: 0; border-width: 0 }`;
const STORES = 'value="{v}" on-change="set v = event.value"';

async function form(xml: string, v: string, { lss = "", dialect = "latest", scale = 1 } = {}) {
  const { send, show } = await previewHost({ dialect, defaultFont: false });
  await send(`viewport 800 600 ${scale}`);
  await show(`<div>${xml}</div>`, FLAT + lss, { v });
  let time = 0;
  const frame = (...inputs: string[]) => send(...inputs.map((input) => `input ${input}`), `frame ${++time / 64}`);
  const click = async (x: number, y = 10, button = 1) => {
    await frame(`pointer ${x} ${y} ${button}`);
    await frame(`pointer ${x} ${y} 0`);
  };
  const parts = async () =>
    (await send("tree")).flatMap((line) => {
      const [, name, text] = /"span" "" "ui-([a-z-]+)[^"]*" .*? (".*")$/.exec(line) ?? [];
      return name ? [[name, JSON.parse(text)]] : [];
    });
  return {
    send,
    frame,
    click,
    wait: () => (time += 64),
    /** Right-clicks at x, and presses the menu's item with this label. */
    async choose(label: string, x: number) {
      await click(x, 10, 2);
      await click(x + 10, 31 + 32 * ["Cut", "Copy", "Paste", "Delete", "Select all"].indexOf(label));
    },
    /** The next frame's fields, with `|` for the caret and brackets round the selection. */
    async shown() {
      await frame();
      const write = ([name, text]) => (name.startsWith("caret") ? "|" : name === "sel" ? `[${text}]` : text);
      return (await parts())
        .filter(([name]) => !name.startsWith("m"))
        .map(write)
        .join("");
    },
    hasMenu: async () => textsIn(await frame()).includes("Paste"),
  };
}

const field = (v: string, options = {}) => form(`<input type="text" autofocus ${STORES}/>`, v, options);

describe("the caret", () => {
  it("steps over whole characters, and stops at the ends", async () => {
    const { frame, shown } = await field("é😀");
    const after = async (key: string) => (await frame(`key ${key}`)) && shown();
    expect([await after("right"), await after("left"), await after("left"), await after("left")]).toEqual([
      "é😀|",
      "é|😀",
      "|é😀",
      "|é😀",
    ]);
    expect([await after("right"), await after("right"), await after("backspace")]).toEqual(["é|😀", "é😀|", "é|"]);
  });

  it("keeps its offset in bytes when the model changes the value, moved back to a character's start", async () => {
    const { send, shown } = await form('<input type="text" autofocus value="{v}"/>', "abcd");
    const withValue = async (v: string) => (await send(request("model", "A", { v }))) && shown();
    expect([await withValue("€€€"), await withValue("a"), await withValue("abcdef")]).toEqual([
      "€|€€",
      "a|",
      "abcd|ef",
    ]);
  });

  it("goes right if both arrows are pressed, and loses that frame's typing", async () => {
    const { frame, shown } = await field("abc");
    await frame("key left");
    await frame("key left", "key right", "text x", "key backspace");
    expect(await shown()).toBe("abc|");
  });

  it("is lit while the clock is before its last move", async () => {
    const { send } = await field("a", { lss: ".ui-caret { background: #ff00ff }" });
    const isLit = async (time: number) => (await send(`frame ${time}`)).join().includes("#ff00ff");
    await send("input key left", "frame 10");
    expect([await isLit(10.5), await isLit(9.25), await isLit(11)]).toEqual([false, true, true]);
  });

  it("does not keep Up and Down", async () => {
    const { frame } = await form('<input type="text" autofocus/><button on-click="go()"/>', "");
    await frame("key down");
    expect(await frame("key enter")).toContain('call "A" "go" []');
  });
});

describe("the pointer", () => {
  it("measures without letter-spacing, and allows for the slide", async () => {
    const spaced = await field("abcdef", { lss: ".ui-field { letter-spacing: 10 }" });
    await spaced.click(17);
    expect(await spaced.shown()).toBe("ab|cdef");
    const slid = await field("abcdefghij", { lss: ".ui-field { width: 50px }" });
    await slid.frame();
    await slid.click(1);
    expect(await slid.shown()).toBe("abcd|efghij");
  });

  it("selects a run of blanks, and counts presses by the frame's clock", async () => {
    const { click, shown, wait } = await field("ab   cd");
    await click(25);
    await click(25);
    expect(await shown()).toBe("ab[   ]|cd");
    wait();
    await click(25);
    expect(await shown()).toBe("ab |  cd");
  });

  it("places the caret in a disabled field, which has no menu and takes no typing", async () => {
    const { click, frame, shown, hasMenu } = await form(`<input type="text" disabled ${STORES}/>`, "abc");
    await click(8);
    await frame("text x");
    await click(8, 10, 2);
    expect([await shown(), await hasMenu()]).toEqual(["a|bc", false]);
  });
});

describe("the menu", () => {
  it("copies and deletes the selection, which a right press inside it keeps", async () => {
    const { click, choose, shown } = await field("one two");
    await click(4);
    await click(4);
    await choose("Copy", 10);
    expect(await shown()).toBe("[one]| two");
    await choose("Delete", 10);
    await choose("Paste", 100);
    expect(await shown()).toBe(" twoone|");
  });

  it("opens from a press on something inside the field, at the pointer whatever the scale", async () => {
    const { click, send } = await form('<input type="text"><button w="10" h="10" pad="0"/></input>', "", { scale: 2 });
    await click(5, 7, 2);
    expect((await send("box A/0/0/ui-menu"))[0]).toMatch(/^box "A\/0\/0\/ui-menu" 5 7 320 /);
  });

  it("is placed before the cascade, so that a theme can move it", async () => {
    const { click, send } = await field("a", { lss: ".ui-menu { left: 300px }" });
    await click(5, 7, 2);
    expect((await send("box A/0/0/ui-menu"))[0]).toBe('box "A/0/0/ui-menu" 300 7 160 170');
  });

  it("stays open through Enter and Tab, and through Escape once no text field has the focus", async () => {
    const { click, frame, hasMenu } = await form('<input type="text"/><button/>', "");
    await click(5, 7, 2);
    for (const key of ["enter", "tab", "escape"]) await frame(`key ${key}`);
    expect(await hasMenu()).toBe(true);
    await click(500, 500, 2);
    expect(await hasMenu()).toBe(false);
  });
});

it("edits an input with no type at its caret, though it shows the caret at the end and no menu", async () => {
  const { frame, click, shown, hasMenu } = await form(`<input autofocus ${STORES}/>`, "ac");
  await frame("key left");
  await frame("text b");
  await click(5, 7, 2);
  expect([await shown(), await hasMenu()]).toEqual(["abc|", false]);
});

it.each(["spec", "engine"])("shows a placeholder in the %s dialect too, and still appends", async (dialect) => {
  const { frame, shown } = await form(`<input type="text" autofocus placeholder="Name" ${STORES}/>`, "", { dialect });
  expect(await shown()).toBe("|Name");
  await frame("text ab");
  await frame("key left");
  await frame("text c");
  expect(await shown()).toBe("abc|");
});
