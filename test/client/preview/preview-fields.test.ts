import { expect, it, onTestFinished } from "vitest";
import { createHost } from "../../../index.ts";

const FORM = `<div>
  <input id="Name" type="text" label="Name" value="{name}" on-change="set name = event.value"/>
  <input id="Town" type="text" placeholder="Town" value="{town}" on-change="set town = event.value"/>
  <button id="Go" on-pointerdown="pressed(event.button)"/>
</div>`;

async function form(dialect: string, lss = "") {
  const host = await createHost({ dialect });
  onTestFinished(() => host.dispose());
  const { client } = host;
  await client.load("Form", { xml: FORM, lss });
  await client.model("Form", { name: "Ida Lind", town: "" });
  await client.show("Form");
  await client.frame(0);
  return client;
}

it.each(["", ".ui-field { flex-direction: row }"])(
  "moves a text between fields by their menus, with the theme %j",
  async (lss) => {
    const client = await form("latest", lss);
    await client.chooseFromMenu("Name", "Select all");
    expect(await client.field("Name")).toEqual({
      value: "Ida Lind",
      selection: "Ida Lind",
      caret: 8,
      placeholder: "",
      isMenuOpen: false,
    });
    expect(await client.chooseFromMenu("Name", "Cut")).toMatchObject([{ kind: "set", name: "name", value: "" }]);
    expect(await client.field("Town")).toMatchObject({ value: "", caret: undefined, placeholder: "Town" });
    await client.chooseFromMenu("Town", "Paste");
    await client.chooseFromMenu("Town", "Paste");
    expect(await client.field("Town")).toMatchObject({ value: "Ida LindIda Lind", caret: 16 });
  },
);

it("says why a menu's item cannot be chosen", async () => {
  const [client, older] = [await form("latest"), await form("engine")];
  await expect(client.chooseFromMenu("Name", "Copy")).rejects.toThrow('the menu\'s "Copy" is off');
  await expect(client.chooseFromMenu("Go", "Copy")).rejects.toThrow("this <button> is no text, number or key field");
  await expect(older.chooseFromMenu("Name", "Paste")).rejects.toThrow("only the newest host has one");
});

it("reads an older host's field, and clicks with any button", async () => {
  const client = await form("engine");
  await client.click("Name");
  expect(await client.field("Name")).toMatchObject({ value: "Ida Lind", selection: "", caret: 8 });
  expect(await client.click("Go", "middle")).toMatchObject([{ kind: "call", name: "pressed", args: [2] }]);
});
