import { expect, it } from "vitest";
import { PreviewClient, RefusedError } from "../../../index.ts";

/** A client whose host gives `reply` to everything but `hello`. */
function scripted(reply = "ok", { hello = 'ok ui-preview 1 "fonts" ""', ...options } = {}) {
  const sent = [];
  const transport = (line) => {
    if (line === "hello") return [hello];
    sent.push(line);
    return typeof reply === "function" ? reply(line) : reply.split("\n");
  };
  return { host: new PreviewClient({ transport, ...options }), sent };
}

it("writes each request, in the order of the calls, with text that cannot add a line", async () => {
  const { host, sent } = scripted();
  await Promise.all([
    host.font("my fonts"),
    host.viewport(640, 480),
    host.locale("de.po"),
    host.load("A", { xml: "<p>\r\n\t\thi</p>", lssPath: "ui/a.lss" }),
    host.model("A", { n: [1, "x\nquit"] }),
    host.calls("A", { f: 1 }),
    host.show("A\nquit"),
    host.native("map", { width: 1, height: 2 }),
    host.atlas("icon", "icons", 2, 1, ["a", "b"]),
    host.image("a.png", 3, 4),
    host.file("k.lss", "p {}"),
    host.pointer(1.5, 2),
    host.wheel(-1),
    host.key("tab"),
    host.text('"é"'),
    host.shift(true),
    host.pad("a", false),
    host.hold("x"),
    host.reset(),
  ]);
  expect(sent.join("\n")).toBe(String.raw`font "my fonts"
viewport 640 480
locale "de.po"
load "A" "<p>\n  hi</p>" "" "A.xml" "ui/a.lss"
model "A" {"n":[1,"x\nquit"]}
calls "A" {"f":1}
show "A\nquit"
native "map" 1 2
atlas "icon" "icons" 2 1 ["a","b"]
image "a.png" 3 4
file "k.lss" "p {}"
input pointer 1.5 2 0
input wheel -1
input key "tab"
input text "\"é\""
input shift 1
input pad "a" 0
hold "x" ""
reset`);
  await expect(host.send("tree\nquit")).rejects.toThrow("a request is one line");
  await expect(host.wheel(Number.NaN)).rejects.toThrow("NaN is not a number");
});

it("reads every kind of draw line and event, and passes over what it does not know", async () => {
  const { host } = scripted(String.raw`frame 1.5
rect 1 2 3 4 #010203 0.5 later-word
constructor 1 2
round 1 2 3 4 5 #ffffff 1
ring 1 2 3 4 5 6 #ffffff 1
text 1 2 16 32 #ffffff 1 "a \"b\"\n"
image path "a b.png" 1 2 3 4 0 0 1 1 #ffffff 1
image atlas "icons" 7 1 2 3 4 0.5 0 1 0.25 #ffffff 1
nine "n.png" 8 1 2 3 4 9 10 11 12 13 20 21 22 23 #ffffff 1
clip 1 2 3 4
unclip
native "map" 1 2 3 4
end
err "A.xml" 2 0 "bad"
rumble "unclosed
call "A" "f" [1,[2],{"k":null}]
set "A" "n" 2.5
emit "press"
sound "click"
miss "A" "g"
ok`);
  const { time, ops, events } = await host.frame();
  const [box, ink] = [
    { x: 1, y: 2, w: 3, h: 4 },
    { rgb: 0xffffff, alpha: 1 },
  ];
  expect(time).toBe(1.5);
  expect(ops).toEqual([
    { kind: "rect", ...box, rgb: 0x010203, alpha: 0.5 },
    { kind: "round", ...box, radius: 5, ...ink },
    { kind: "ring", ...box, radius: 5, width: 6, ...ink },
    { kind: "text", x: 1, y: 2, size: 16, width: 32, ...ink, text: 'a "b"\n' },
    { kind: "image", source: "a b.png", ...box, u0: 0, v0: 0, u1: 1, v1: 1, ...ink },
    { kind: "image", source: "icons", cell: 7, ...box, u0: 0.5, v0: 0, u1: 1, v1: 0.25, ...ink },
    {
      kind: "nine",
      source: "n.png",
      slice: 8,
      ...box,
      corner: 9,
      columns: [10, 11, 12, 13],
      rows: [20, 21, 22, 23],
      ...ink,
    },
    { kind: "clip", ...box },
    { kind: "unclip" },
    { kind: "native", tag: "map", ...box },
  ]);
  expect(events).toEqual([
    { kind: "err", file: "A.xml", line: 2, column: 0, message: "bad" },
    { kind: "call", component: "A", name: "f", args: [1, [2], { k: null }] },
    { kind: "set", component: "A", name: "n", value: 2.5 },
    { kind: "emit", name: "press" },
    { kind: "sound", name: "click" },
    { kind: "miss", component: "A", name: "g" },
  ]);
});

it("reads the inspection replies", async () => {
  const area = { x: 1, y: 2, w: 3, h: 4 };
  expect(await scripted('node 1 3 "A/0" "button" "Go" "big red" 1 2 3 4 "Go!"\nok').host.tree()).toEqual([
    { depth: 1, kind: 3, key: "A/0", tag: "button", id: "Go", classes: ["big", "red"], ...area, text: "Go!" },
  ]);
  expect(await scripted('box "A/0" 1 2 3 4\nstyle color #eeeeee 1\nok').host.box("Go")).toEqual({
    key: "A/0",
    ...area,
    style: new Map([["color", "#eeeeee 1"]]),
  });
  const rules = 'rule "A.lss" 3 10 ".a"\ndecl "gap" "4"\nnote 1\ninline "" 0 0 ""\nok';
  expect(await scripted(rules).host.rules("Go")).toEqual([
    {
      inline: false,
      file: "A.lss",
      line: 3,
      specificity: 10,
      selector: ".a",
      declarations: [{ property: "gap", value: "4" }],
    },
    { inline: true, file: "", line: 0, specificity: 0, selector: "", declarations: [] },
  ]);
  expect(await scripted().host.hello()).toEqual({ version: 1, font: "fonts", locale: "" });
});

it("throws a fail in the host's words", async () => {
  const failure = await scripted('fail "show A: load it first"')
    .host.show("A")
    .catch((error) => error);
  expect(failure).toBeInstanceOf(RefusedError);
  expect(failure.reason).toBe("show A: load it first");
});

it.each([
  ["frame 0\nrect 1 2 3\nend\nok", "word 5 should be a number: rect 1 2 3"],
  ['frame 0\nend\nset "A" "n" {oops}\nok', "should be valid JSON"],
  ["frame 0\nok", 'to an "end" line'],
  ["frame 0\nend", 'it should end with "ok" or "fail"'],
])("does not take the broken frame %j for a good one", async (reply, message) => {
  await expect(scripted(reply).host.frame()).rejects.toThrow(message);
});

it("sends nothing to a host of another version", async () => {
  const { host, sent } = scripted("ok", { hello: "ok ui-preview 2 {}" });
  await expect(host.reset()).rejects.toThrow("the host speaks version 2 of ui-preview, and this client 1");
  expect(sent).toEqual([]);
});

it("gives up on a transport that stalls", async () => {
  const { host } = scripted(() => new Promise(() => {}), { timeoutMs: 20 });
  await expect(host.tree()).rejects.toThrow("tree: no reply within 20 ms");
});
