import { createHost } from "understudy";
import { expect, it, onTestFailed, onTestFinished } from "vitest";

async function showPill(faults: string[] = []) {
  const host = await createHost({ trace: true, lint: true, faults });
  onTestFinished(() => host.dispose());
  // Open this file in a browser to see what the test saw.
  onTestFailed(({ task }) => host.saveTrace(`traces/${task.name.replace(/[^\p{L}\d]+/gu, "-")}.html`));
  await host.client.load("Pill", { xml: '<button id="Eat" on-click="eat()">{label}</button>' });
  await host.client.model("Pill", { label: "Food" });
  await host.client.show("Pill");
  return host;
}

it("draws a component and reports a click on it", async () => {
  const host = await showPill();
  const { ops } = await host.client.frame(0);
  expect(ops).toContainEqual(expect.objectContaining({ kind: "text", text: "Food" }));
  expect(await host.client.click("Eat")).toContainEqual({ kind: "call", component: "Pill", name: "eat", args: [] });
  expect(host.findings).toEqual([]);
});

it("ignores lines that a later host may add", async () => {
  const [plain, later] = await Promise.all([showPill(), showPill(["unknown-reply", "unknown-event"])]);
  expect((await later.client.frame(0)).ops).toEqual((await plain.client.frame(0)).ops);
  expect(later.unfiredFaults).toEqual([]);
});
