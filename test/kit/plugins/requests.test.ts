import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { expand } from "../../../examples/plugins/ui-preview-2/plugin.mjs";
import { check, createHost, PreviewClient, render, SetupError } from "../../../index.ts";
import { canvasPackage } from "../../../render/node/canvas-package.ts";
import { scratchFolder } from "../../support/bins.ts";
import { hostFor } from "../support.ts";

const VERSION_2 = "examples/plugins/ui-preview-2/plugin.mjs";
const linesOf = (reply) => reply.trimEnd().split("\n");

async function showing(host, xml, lss = "", model = {}) {
  const loaded = await host.send(`load A ${JSON.stringify(xml)} ${JSON.stringify(lss)}`);
  for (const line of [`model A ${JSON.stringify(model)}`, "show A"]) await host.send(line);
  return loaded;
}

function saved(name, text) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, text);
  return file;
}

describe("use.request", () => {
  it("adds a request that asks others, and the journal has only what the client sees", async () => {
    const plugin = (use) =>
      use.request("count", async ({ name, words, line }, next) => {
        const [, tree] = await Promise.all([next("frame"), next("tree")]);
        return { lines: [`count ${tree.lines.length}`, JSON.stringify([name, words, line])], terminal: "ok" };
      });
    const host = await hostFor({ plugins: [plugin], journal: true });
    await showing(host, "<p>a</p>");
    const line = 'count "a b" {"c": 1} 2';
    expect(linesOf(await host.send(`${line}\r`))).toEqual([
      "count 2",
      JSON.stringify(["count", ["a b", '{"c": 1}', "2"], line]),
      "ok",
    ]);
    expect(host.journal.ofType("request")).toHaveLength(4);
  });

  it("starts afresh at a reset", async () => {
    const host = await hostFor({ plugins: ["examples/plugins/third-load-fails/plugin.mjs"] });
    const loadFour = () => Promise.all([1, 2, 3, 4].map(async () => (await host.send('load A "<row/>" ""'))[0]));
    expect(await loadFour()).toEqual(["o", "o", "f", "o"]);
    await host.reset();
    expect(await loadFour()).toEqual(["o", "o", "f", "o"]);
  });

  it.each([
    [() => ({ lines: ["ok"], terminal: "ok" }), "only the terminal line may start with ok or fail"],
    [() => ({ terminal: "fail because" }), "terminal must be ok or fail"],
    [(request, next) => next({ ...request, words: ["other"] }), "give it the new line"],
    [(_request, next) => next("tree\nquit"), "next takes one line"],
    [
      async (_request, next) => {
        for (;;) await next("");
      },
      "called next more than 100000 times",
    ],
  ])("refuses what would break the wire: %#", async (handler, message) => {
    const host = await createHost({ plugins: [(use) => use.request("odd", handler)] });
    expect(await host.send("odd word")).toMatch(
      new RegExp(`^fail "plug-in .*requests.test.ts:\\d+: .*${message}.*"\n$`),
    );
    expect(await host.send("hello")).toMatch(/^ok/);
    await expect(host.dispose()).rejects.toThrow(message);
  });
});

describe("use.tag and use.property", () => {
  const dials = (use) => {
    use.property("rotate");
    use.property("mood", { inherited: true });
    use.tag("dial", {
      size: { width: 40.1, height: 10 },
      draw: ({ box, attribute, property }) => [
        `dial ${box.x} ${attribute("value")} ${property("rotate")} ${property("mood")}`,
      ],
    });
  };
  const drawn = async (host) => linesOf(await host.send("frame")).slice(1, -2);

  it("follow the cascade, the model and the pointer from frame to frame", async () => {
    const host = await hostFor({ plugins: [dials] });
    const xml = '<row mood="{mood}"><div><dial value="{value}"/></div><dial rotate="5"/></row>';
    await showing(host, xml, "row { rotate: 1; --turn: 9 } div dial:hover { rotate: var(--turn) }", {
      mood: "a",
      value: 1,
    });
    expect(await drawn(host)).toEqual(["dial 0 1 undefined a", "dial 40.1 undefined 5 a"]);
    await host.send('model A {"mood": "a", "value": 2}');
    expect((await drawn(host))[0]).toBe("dial 0 2 undefined a");
    await host.send('model A {"mood": "b", "value": 2}');
    await host.send("input pointer 1 1 0");
    await drawn(host);
    expect(await drawn(host)).toEqual(["dial 0 2 9 b", "dial 40.1 undefined 5 b"]);
  });

  it("draw after the element's background", async () => {
    const host = await hostFor({ plugins: [dials] });
    await showing(host, "<row><dial/></row>", "dial { background: #102030; width: 5 }");
    expect((await drawn(host))[0]).toBe("rect 0 0 5 10 #102030 1");
  });

  it("fail the frame if draw throws, and the next frame works", async () => {
    const draw = ({ attribute }) => [`rect ${attribute("x")} 0 1 1 #ffffff 1`];
    const host = await hostFor({ plugins: [(use) => use.tag("dot", { draw })], onProblem() {} });
    await showing(host, '<dot x="{x}"/>', "", { x: "left" });
    expect(await host.send("frame")).toMatch(/^fail "plug-in .*: word 2 should be a number/);
    await host.send('model A {"x": 3}');
    expect(await drawn(host)).toEqual(["rect 3 0 1 1 #ffffff 1"]);
    expect(host.failures).toHaveLength(1);
  });
});

describe("loading", () => {
  it.each([
    ["export default function (use) {\n  use.comand('a');\n}", /:2: use.comand is not a function/],
    ["export const plugin = () => {};", /default export must be a function, not undefined/],
    ["export default (use) =>\n  use.property('color');", /:2: there is already a property color/],
    ["export default (use) => use.tag('Dial');", /:1: use.tag needs a name that starts with a lower-case letter/],
    ["export default (use) => use.tag('dial', { sise: 1 });", /no option "sise".*size/],
    ["export default (use) => use.request('a');", /the handler of a must be a function/],
    ["export default (use) => use.painter('rect', () => {});", /already a painter of rect/],
  ])("names the mistake in %j", async (code, message) => {
    const error = await createHost({ plugins: [saved("wrong.mjs", code)] }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SetupError);
    expect(error.message).toMatch(/^plug-in .*wrong\.mjs/);
    expect(error.message).toMatch(message);
  });

  it("names a file that is not there", async () => {
    await expect(createHost({ plugins: ["nowhere.mjs"] })).rejects.toThrow(/cannot read .*nowhere\.mjs/);
  });
});

describe("the example ui-preview 2", () => {
  const DASH = '<row><gauge value="0.5" rotate="90" color="#ff0000"/><p>Fuel</p></row>';

  it("is refused by a client until that is told of the version, which then gets the new lines", async () => {
    const host = await hostFor({ plugins: [VERSION_2], lint: true });
    await expect(host.client.hello()).rejects.toThrow(/version 2.*the option versions/);
    const client = new PreviewClient({ transport: async (line) => linesOf(await host.send(line)), versions: [1, 2] });
    await client.load("A", { xml: DASH });
    await client.show("A");
    const { ops, unknownLines } = await client.frame();
    expect(ops.map(({ kind }) => kind)).toEqual(["text"]);
    expect(unknownLines).toEqual(["gauge 0 0 64 64 0.5 90 #ff0000 1"]);
    await client.send("delt");
    expect(host.findings.map(({ message }) => message)).toEqual([expect.stringMatching(/delt.*delta/)]);
  });

  it("sends deltas from which a studio gets each whole frame back, in a hundredth of the bytes", async () => {
    const host = await hostFor({ plugins: [VERSION_2] });
    const rows = Array.from({ length: 1000 }, (_, index) => `row ${index}`);
    await showing(host, '<div><each in="{rows}" as="row"><p>{row}</p></each></div>');
    let last = [];
    const sizes = [];
    for (const changed of [rows, rows.with(500, "changed"), rows.slice(3), []]) {
      await host.send(`model A ${JSON.stringify({ rows: changed })}`);
      const [delta, whole] = [await host.send("delta"), await host.send("frame")];
      last = expand(linesOf(delta).slice(1, -2), last);
      expect(last).toEqual(linesOf(whole).slice(1, -2));
      sizes.push(delta.length / whole.length);
    }
    expect(sizes[1]).toBeLessThan(0.01);
  });

  it("is kept in the trace as pixels, since its painter cannot run there", async () => {
    const host = await hostFor({ plugins: [VERSION_2], trace: true });
    await host.send("viewport 256 128 1");
    await showing(host, DASH);
    await host.send("frame");
    const { viewer } = await host.tracer();
    const [tile] = viewer.windows()[0].picture().ops;
    const context = canvasPackage().createCanvas(128, 128).getContext("2d");
    context.drawImage(await canvasPackage().loadImage(viewer.pictureFile(tile.source, "path").read()), 0, 0);
    expect([...context.getImageData(32, 57, 1, 1).data]).toEqual([255, 0, 0, 255]);
  });

  it("is known to check and render, which paints the gauge", async () => {
    const file = saved("Dash.xml", DASH);
    expect(check(file).mistakes).not.toEqual([]);
    expect((await check(file, { plugins: [VERSION_2] })).mistakes).toEqual([]);
    const { png, mistakes } = await render(file, {
      plugins: [VERSION_2],
      viewport: { width: 600, height: 300 },
      scale: 4,
    });
    expect(mistakes).toEqual([]);
    const context = canvasPackage().createCanvas(600, 300).getContext("2d");
    context.drawImage(await canvasPackage().loadImage(png), 0, 0);
    const redAt = (x, y) => context.getImageData(x, y, 1, 1).data[0];
    // Turned by a quarter, the full half of the dial is its lower one.
    expect([redAt(128, 230), redAt(128, 26), redAt(128, 128)]).toEqual([255, 64, 0]);
  });
});
