import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/bins.ts";
import { errorsIn, previewHost, request, textsIn } from "../support/host.ts";

describe("what a studio declares", () => {
  it("is refused past 100,000 names, placeholder classes included, though a name can still be replaced", async () => {
    const { send } = await previewHost();
    const using = (count: number) =>
      `<p/><!-- ${Array.from({ length: count }, (_, index) => `<C${index}`).join("")} -->`;
    const refusal = (name: string) => [`fail "${name}: over the limit of 100000 names declared to one host"`];
    expect(await send(request("load", "A", using(100_000), ""))).toEqual(refusal("load"));
    expect(await send("show C0")).toEqual(['fail "show C0: load it first"']);
    expect(await send(request("load", "A", using(99_999), ""))).toEqual(["ok"]);
    for (const line of [
      "load B x x",
      "model B {}",
      "calls B {}",
      "file f x",
      "native n",
      "atlas a a 1 1",
      "image i 1 1",
    ])
      expect(await send(line)).toEqual(refusal(line.split(" ")[0]));
    expect(await send('load C7 "<p/>" ""')).toEqual(["ok"]);
  });

  it("is refused past 384 MB, until something is replaced by a smaller one", async () => {
    const { send } = await previewHost();
    const large = `{"s": "${",".repeat(1_200_000)}"}`;
    expect(await send(`model A ${large}`)).toEqual(["ok"]);
    expect((await send(`model B ${large}`))[0]).toContain("over the limit of 384 MB");
    expect(await send("model A {}", `model B ${large}`)).toEqual(["ok"]);
  });

  it("keeps what a class has set while others are shown, for up to a thousand screens", async () => {
    const { send, show } = await previewHost();
    await show('<button autofocus on-press="set n = 1">{n}</button>', "", { n: 0 });
    await send("input key enter", "frame");
    const afterShowing = async (count: number) => {
      for (let index = 0; index < count; index++) await send(`load C${index} "<p/>" ""`, `show C${index}`, "frame");
      return textsIn(await send("show A", "frame"));
    };
    expect([await afterShowing(100), await afterShowing(1000)]).toEqual([["1"], ["0"]]);
  });
});

describe("up to a limit", () => {
  it("builds a class that uses itself 255 times", async () => {
    const { show } = await previewHost();
    const lines = await show(
      '<div><div><if test="{n > 0}"><A n="{n - 1}"/></if><else><p>bottom</p></else></div></div>',
      "",
      { n: 255 },
    );
    expect([errorsIn(lines), textsIn(lines)]).toEqual([[], ["bottom"]]);
  });

  it("adds up a sum of 100,000 terms", async () => {
    const { show } = await previewHost();
    expect(textsIn(await show(`<p>{${"1+".repeat(99_999)}1}</p>`))).toEqual(["100000"]);
  });

  it("keeps what actions have set through a frame that passed a limit", async () => {
    const { send, show } = await previewHost();
    await show('<div on-mount="set kept = 7"><p>{kept}</p><each in="{range(n)}"/></div>', "", { n: 1, kept: 0 });
    expect(errorsIn(await send('model A {"n": 300000}', "frame"))).toHaveLength(1);
    expect(await send("tree")).toEqual(['node 0 0 "A" "screen" "" "" 0 0 1920 1080 ""', "ok"]);
    expect(textsIn(await send('model A {"n": 1}', "frame"))).toEqual(["7"]);
  });

  it("reads a cycle of imports once, however its paths are spelt", async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, "kit"));
    writeFileSync(join(folder, "kit/a.lss"), '@import "../kit/./a.lss"; @import "../A.lss"; p { color: #010203 }');
    const { send, show } = await previewHost({ folder });
    expect(await show('<p id="p">x</p>', '@import "kit/a.lss";')).toContain('text 0 0 16 8 #010203 1 "x"');
    expect((await send("rules p")).filter((line) => line.startsWith("rule "))).toEqual(['rule "kit/a.lss" 1 1 "p"']);
  });
});

describe("a file that a request names", () => {
  it("cannot be a folder or a device", async () => {
    const { send } = await previewHost();
    for (const path of [scratchFolder(), devNull, "nul\0byte"]) {
      expect(await send(request("locale", path))).toEqual([request("fail", `locale ${path}: cannot read it`)]);
    }
  });

  it("says when it is too large, in another encoding, or malformed", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "big.po"), "");
    truncateSync(join(folder, "big.po"), 65 * 1024 * 1024);
    writeFileSync(join(folder, "wide.lss"), Buffer.from("\uFEFFp { gap: 1 }", "utf16le"));
    writeFileSync(join(folder, "font.json"), '{"adv": [0.5,]}');
    const { send, show } = await previewHost({ folder });
    expect((await send("locale big.po"))[0]).toContain("over the limit of 64 MB");
    expect(errorsIn(await show("<p/>", '@import "wide.lss";'))[0]).toContain("save it as UTF-8");
    expect((await send("font ."))[0]).toContain("is not valid JSON");
    writeFileSync(join(folder, "font.json"), '{"adv": ["0.5"]}');
    expect((await send("font ."))[0]).toContain("must hold only numbers");
  });
});

describe.each(["__proto__", "constructor", "toString"])("the name %s", (name) => {
  it("works wherever a name can be written", async () => {
    const { send } = await previewHost();
    const xml = `<div><p id="${name}" class="${name}" ${name}="1" on-mount="set ${name} = ${name}(); emit ${name}">{${name}} {o.${name}}</p>
      <each in="{range(1)}" as="${name}" key="${name}"><p>${name}</p></each><${name}/><img src="${name}:${name}"/></div>`;
    const lss = `@keyframes ${name} { from { gap: 1 } } #${name}.${name}[${name}] { --${name}: #010203; color: var(--${name}); animation: ${name} 1s }`;
    await send(
      request("native", name, 5, 5),
      request("atlas", name, name, 1, 1, [name]),
      request("file", name, `msgid "${name}"\nmsgstr "said"`),
    );
    await send(`locale ${name}`, `model ${name} {"${name}": 1, "o": {"${name}": 2}}`, `calls ${name} {"${name}": 3}`);
    expect(await send(request("load", name, xml, lss))).toEqual(["ok"]);
    expect(await send(`show ${name}`, "frame")).toEqual([
      "frame 0",
      'text 0 0 16 24 #010203 1 "1 2"',
      'text 0 20 16 32 #eeeeee 1 "said"',
      `native "${name}" 0 40 5 5`,
      `image atlas "${name}" 0 0 45 24 24 0 0 1 1 #eeeeee 1`,
      "end",
      `call "${name}" "${name}" []`,
      `set "${name}" "${name}" 3`,
      `emit "${name}"`,
      "ok",
    ]);
  });

  it("is unknown wherever it has not been defined", async () => {
    const { send, show } = await previewHost();
    for (const line of [
      name,
      `input ${name} 1`,
      `input key ${name}`,
      `input pad ${name} 1`,
      `show ${name}`,
      `box ${name}`,
    ]) {
      expect((await send(line))[0]).toMatch(/^fail "(?!internal)/);
    }
    const lines = await show(
      `<div>{${name}} &${name};<${name}/><input type="${name}"/></div>`,
      `div:${name} { gap: 1 } div { ${name}: 1; color: ${name} }`,
    );
    expect(errorsIn(lines)).toHaveLength(6);
    expect(textsIn(lines)).toEqual([` &${name};`]);
  });
});

it("finds the same atlas and the same element among many as among few", async () => {
  const { send, show } = await previewHost();
  await send("atlas a:b long 2 1", "atlas a short 2 1", "atlas a:b again 2 1", "atlas c:d late 2 1");
  const lines = await show('<div><img id="x" src="a:b:1"/><img id="x" src="a:1"/><img id="A/0/0" src="c:1"/></div>');
  expect(lines.flatMap((line) => /^image \w+ "(.*)"/.exec(line)?.[1] ?? [])).toEqual(["again", "short", "c:1"]);
  for (let asked = 0; asked < 20; asked++)
    for (const word of ["x", "A/0/0"]) expect((await send(`box ${word}`))[0]).toBe('box "A/0/0" 0 0 24 24');
});
