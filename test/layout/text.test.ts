import { describe, expect, it } from "vitest";
import { errorsIn, previewHost, textsIn } from "../support/host.ts";

describe.each(["spec", "engine", "latest"])("the %s dialect", (dialect) => {
  const shown = async (xml: string, model = {}) =>
    (await previewHost({ dialect, defaultFont: false })).show(xml, "", model);

  it.each([
    ["uppercase", "straße ÿµ à÷þ да", "STRAßE ÿµ À÷Þ да"],
    ["lowercase", "À×Þ İŸ ДА", "à×þ İŸ ДА"],
    ["capitalize", "élan o'neil-ray\tb\u00a0c ßa да mcDonald", "Élan O'neil-ray\tb\u00a0c ßa да McDonald"],
  ])("changes only Latin-1 letters for %s", async (word, s, expected) => {
    expect(textsIn(await shown(`<p text-transform="${word}">{s}</p>`, { s }))).toEqual([expected]);
  });

  it("reports an unknown text-transform, and keeps the one before", async () => {
    const lines = await shown('<p style="text-transform: uppercase; text-transform: 5">a</p>');
    expect(errorsIn(lines).join()).toContain("text-transform: 5 - none, uppercase, lowercase or capitalize");
    expect(textsIn(lines)).toEqual(["A"]);
  });

  it.each([
    ['<p size="13" letter-spacing="2">a b</p>', ["0 0", "8 0", "16 0"]],
    ['<p letter-spacing="-1">😀b</p>', ["0 0", "7 0"]],
    ['<p letter-spacing="2">{null}</p>', ["0 0"]],
    ['<p letter-spacing="2" text-shadow="1 1">ab</p>', ["1 1", "11 1", "0 0", "10 0"]],
    ['<p letter-spacing="2" w="40" text-align="right">ab cd</p>', ["22 0", "32 0", "22 20", "32 20"]],
    ['<div letter-spacing="1em"><p size="8">ab</p></div>', ["0 0", "20 0"]],
  ])("draws the letters of %s one by one", async (xml, places) => {
    const drawn = (await shown(xml)).filter((line) => line.startsWith("text "));
    expect(drawn.map((line) => line.split(" ").slice(1, 3).join(" "))).toEqual(places);
  });
});
