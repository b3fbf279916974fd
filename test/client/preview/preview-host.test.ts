import { describe, expect, it, onTestFinished } from "vitest";
import { PreviewClient } from "../../../index.ts";
import { UNDERSTUDY } from "../../support/bins.ts";

const XML = '<div>\r\n\t<button id="Eat" on-click="eat(1); set eaten = true">{label}</button>\r\n</div>';

function spawnHost(...flags) {
  const host = new PreviewClient({ command: [process.execPath, UNDERSTUDY, "ui-preview", ...flags] });
  onTestFinished(() => host.close());
  return host;
}

describe.each(["spec", "engine"])("against our host in the %s dialect", (dialect) => {
  it("pipelines a story, clicks by id and inspects", async () => {
    const host = spawnHost("--dialect", dialect);
    const [mistakes, , , frame] = await Promise.all([
      host.load("Pill", { xml: XML, lss: "#Eat { padding: 3 }" }),
      host.model("Pill", { label: 'Café "№1"' }),
      host.show("Pill"),
      host.frame(0.5),
    ]);
    expect([mistakes, frame.time]).toEqual([[], 0.5]);
    expect(frame.ops).toContainEqual(expect.objectContaining({ kind: "text", text: 'Café "№1"', width: 72 }));
    expect((await host.tree()).map(({ tag }) => tag)).toEqual(["screen", "div", "button", ""]);
    expect((await host.box("Eat")).style.get("padding")).toBe("3 3 3 3");
    expect((await host.rules("Eat")).at(-1)).toMatchObject({ file: "Pill.lss", selector: "#Eat" });
    expect(await host.click("Eat")).toEqual([
      { kind: "sound", name: "click" },
      { kind: "call", component: "Pill", name: "eat", args: [1] },
      { kind: "set", component: "Pill", name: "eaten", value: true },
    ]);
    await expect(host.box("Drink")).rejects.toThrow("no element has that id or key");
  });
});

it("answers what was asked before it is closed", async () => {
  const host = spawnHost();
  const [greeting] = await Promise.all([host.hello(), host.close()]);
  expect(greeting).toEqual({ version: 1, font: "", locale: "" });
});
