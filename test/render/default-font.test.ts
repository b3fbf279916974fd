import { expect, it } from "vitest";
import { startHost } from "../../host/node/start-host.ts";
import { defaultFontFolder } from "../../render/node/bundled-font.ts";
import { readGameFont } from "../../render/node/game-font.ts";
import { paint } from "./support.ts";

it("has ludic's 522 code points, with the typeface's own advances", () => {
  const { adv, codes, glyphOf } = readGameFont(defaultFontFolder());
  expect([adv.length, codes.length]).toEqual([522, 522]);
  expect([..." 7?ẞ"].map((letter) => 1000 * adv[glyphOf(letter.codePointAt(0))])).toEqual([260, 572, 434, 434]);
});

it("is a font folder like any other to a host", async () => {
  const host = await startHost({ dialect: "engine" });
  for (const line of [`font ${JSON.stringify(defaultFontFolder())}`, 'load A "<p>Hello, Ida</p>" ""', "show A"]) {
    await host.answer(line);
  }
  expect(await host.answer("frame")).toContain('16 71 #eeeeee 1 "Hello, Ida"');
});

it("has a sheet whose glyphs lie where the typeface's do", () => {
  const ops = [{ kind: "text", x: 5, y: 20, size: 48, width: 59, text: "Éj?", rgb: 0xffffff, alpha: 1 }];
  const baked = paint(ops, { gameFont: readGameFont(defaultFontFolder()) }).inked();
  for (const [side, edge] of paint(ops).inked().entries()) expect(Math.abs(baked[side] - edge)).toBeLessThanOrEqual(1);
});
