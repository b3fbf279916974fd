import { describe, expect, it } from "vitest";
import { previewHost, request } from "../support/host.ts";

describe("a number too large for a float still gives protocol lines", () => {
  it("as the length of a gradient", async () => {
    const { send } = await previewHost();
    const box = request("load", "A", '<div w="{huge}" h="4" bg="linear-gradient(to right, red, blue)"/>', "");
    const lines = await send('model A {"huge": 1e39}', box, "show A", "frame");
    const bands = lines.filter((line) => line.startsWith("rect "));
    expect(bands).toHaveLength(64);
    for (const band of bands) expect(band).toMatch(/^rect( -?[\d.]+){4} #[\da-f]{6} [\d.]+$/);
  });

  it.each([26, 400])("as an argument of %i zeros", async (zeros) => {
    const { send } = await previewHost();
    const caller = request("load", "A", '<p on-mount="f(n)"/>', "");
    const lines = await send(`model A {"n": 1${"0".repeat(zeros)}}`, caller, "show A", "frame");
    expect(lines).toContainEqual(expect.stringMatching(/^call "A" "f" \[\d+\]$/));
  });
});

it.each(["", ' maxlength="0"'])("a text field%s takes 1000 bytes", async (attribute) => {
  const { send, show } = await previewHost();
  await show(`<input autofocus${attribute} on-change="got(event.value)"/>`);
  expect(await send(`input text ${"é".repeat(600)}`, "frame")).toContain(`call "A" "got" ["${"é".repeat(500)}"]`);
});
