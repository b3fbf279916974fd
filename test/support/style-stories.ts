import fc from "fast-check";
import { request } from "./host.ts";

// Generators of exchanges that are aimed at layout's caches. Siblings differ in at most one thing, every rule shows,
// and each step makes one small change, so that whatever a cache overlooks is soon the only difference.

const SELECTORS = [
  ...["p:hover", "p:focus", ":active", "div:hover p", ":focus-within > *", ":not(:hover) > p", "b", "p", "div", "row"],
  ...[".a", ".b", ".a .b", ".b > *", "#a", "#b *", "[k=1]", "[k=2] *", ":empty", ":disabled", ":disabled *", "spacer"],
];
/** A sheet with any of these turns off the sharing between siblings, so only some sheets have one. */
const POSITIONAL = [
  ":first-child",
  ":last-child",
  ":nth-child(2)",
  ":hover + *",
  ".a ~ *",
  ":disabled + *",
  ":empty + *",
];
const EFFECTS = [
  ...["background: #123", "outline: 1px red", "box-shadow: 1 1", "border: 1px lime", "margin-left: 3", "min-width: 50"],
  ...["color: teal", "font-size: 11", "zoom: 1.25", "--ink: blue", "color: var(--ink, gray)", "order: -1", "height: 7"],
  ...["display: none", "overflow: auto; max-height: 30", "enabled: false", "position: relative; top: 2", "grow: 1"],
  ...["padding-left: {m}", "margin-top: {index}", "--ink: {m > 1 ? 'red' : 'navy'}", "opacity: 0.5", "transition: 1s"],
  ...["animation: grow 1s", "width: 30vw", "text-align: right; width: fill", "justify: end; min-height: 70"],
];
const rulesOf = (selectors: string[], size) =>
  fc.array(fc.tuple(fc.constantFrom(...selectors), fc.constantFrom(...EFFECTS)), size);
const sheet = fc
  .tuple(
    rulesOf(SELECTORS, { minLength: 5, maxLength: 12 }),
    fc.oneof(fc.constant([]), rulesOf(POSITIONAL, { minLength: 2, maxLength: 4 })),
  )
  .map((lists) => lists.flat().map(([selector, effect]) => `${selector} { ${effect} }`))
  .map((rules) => `${rules.join("\n")} @keyframes grow { from { padding-top: 0 } to { padding-top: 8 } }`);

const attribute = fc.constantFrom(
  ...["", "", 'class="a"', 'class="b"', 'class="{s}"', 'id="a"', 'id="{s}"', 'k="1"', 'k="{n}"', 'tabindex="0"'],
  ...['style="margin: 1"', 'style="margin: {m}"', 'w="{n * 20}"', 'hidden="{n == 2}"', 'disabled="{n == 1}"'],
  ...[`translate="{n == 1 ? 'no' : 'yes'}"`, 'on-click="set m = m + 1"', 'on-click="f(item, n)"'],
);
const leaf = fc.oneof(
  { weight: 3, arbitrary: attribute.map((text) => `<p ${text}>Go</p>`) },
  attribute.map((text) => `<B ${text} n="{n}"><p>Go</p></B>`),
  fc.constantFrom(
    ...["<p>Go</p><p>Go</p>", "<b>Go</b>", "<p>{n == 1 ? '' : 'Go'}</p>", "<p>{s} {m} {item}</p>", "<p>{f(1)}</p>"],
    ...['<spacer h="5"/><spacer h="5"><p/></spacer>', '<div/><div><if test="{n}"><hr/></if></div>', "<slot/>", "Go"],
    ...['<if test="{n == 1}"><p>Go</p></if>', '<progress value="{n}" max="3"/>', '<let s="{n == 2 ? s : 1}"/>'],
  ),
);
const siblings = (node) => fc.array(node, { minLength: 2, maxLength: 4 }).map((nodes) => nodes.join(""));
const group = (inside) =>
  fc
    .tuple(
      fc.constantFrom("div", "div", "row", 'each in="{list}"', 'each in="{list}" key="{item}"', 'provide m="{n}"'),
      attribute,
      siblings(inside),
    )
    .map(([tag, text, content]) => `<${tag} ${text}>${content}</${tag.split(" ")[0]}>`);
const root = siblings(fc.oneof(group(leaf), group(fc.oneof(leaf, group(leaf))))).map(
  (content) => `<div>${content}</div>`,
);
const component = fc.constantFrom(
  "<p>Go</p>",
  "<p>{n} {m}</p>",
  '<div class="b"><p>Go</p><slot/></div>',
  '<if test="{n}"><p>Go</p></if>',
  '<fragment><if test="{n == 1}"><p>Go</p></if><p>Go</p></fragment>',
);

const FIRST_MODEL = { n: 0, m: 0, s: "a", list: ["a", "b"], item: "", index: 0 };
const change = fc.oneof(
  fc.record({ n: fc.nat(2) }),
  fc.record({ m: fc.nat(2) }),
  fc.record({ s: fc.constantFrom("a", "b") }),
  fc.record({ list: fc.array(fc.constantFrom("a", "b", "a~2"), { maxLength: 3 }) }),
);
const step = fc.oneof(
  { weight: 5, arbitrary: change },
  {
    weight: 4,
    arbitrary: fc.tuple(fc.nat(25), fc.nat(150), fc.nat(1)).map((numbers) => `input pointer ${numbers.join(" ")}`),
  },
  fc.constantFrom("input key tab", "input wheel -1", "reset", "tree", 'calls A {"f": ["x", "y"]}', "frame 0"),
  fc.constantFrom(
    "viewport 90 300 1",
    "viewport 300 300 1",
    "viewport 300 200 1",
    "viewport 300 300 0.5",
    "locale de.po",
  ),
);

export const styleStory = fc
  .tuple(root, sheet, component, sheet, fc.array(step, { minLength: 20, maxLength: 25 }))
  .map(([a, aStyles, b, bStyles, steps]) => {
    const model = { ...FIRST_MODEL };
    return [
      "viewport 300 300 1",
      request("file", "de.po", 'msgid "Go"\nmsgstr "Los"\n'),
      request("load", "B", b, bStyles),
      request("load", "A", a, aStyles),
      request("model", "B", model),
      "show A",
      ...[{}, ...steps].flatMap((next, index) => [
        typeof next === "string" ? next : request("model", "A", Object.assign(model, next)),
        `frame ${index / 4}`,
        "frame",
      ]),
    ];
  });

// Chance seldom puts two given siblings side by side under a rule that tells them apart, so this story has every pair.

const NEIGHBOURS = [
  ...["<p>Go</p>", "<b>Go</b>", "<p/>", '<p id="a">Go</p>', '<p class="a">Go</p>', '<p k="1">Go</p>', "<div/>"],
  ...['<p style="margin: 1">Go</p>', '<p class="hole">Go</p>', "<div><hr/></div>", '<div class="b"><p>Go</p></div>'],
  ...[
    "<B/>",
    '<B style="margin: 2"/>',
    '<B id="{s}"/>',
    '<B class="{s}"/>',
    '<C class="a" style="margin: 2"/>',
    "<C><p>Go</p></C>",
  ],
];
/** Each rule sets a property that no other does, so none can hide another. */
const TELLING_RULES = `
  p:hover { background: #123 } :focus { border-radius: 2 } b { margin-left: 1 } #a { margin-top: 1 } .a { min-width: 40 }
  [k] { padding-left: 1 } :empty { outline: 1px } .hole { padding-top: {m} } .b > * { margin-bottom: 1 }
  .b { enabled: {m != 1}; --ink: {n ? 'red' : 'blue'} } :disabled * { opacity: 0.5 } p { color: var(--ink, gray) }
  hr { font-weight: bold }`;
const OTHERS = `<p on-click="set clicks = clicks + 1">{clicks}</p><p>Go</p><p>Go</p><p tabindex="0">Go</p>
  <div translate="{n ? 'no' : 'yes'}"><p>Go</p></div><D n="{n}" style="margin: 5"/>
  <each in="{list}" key="{item}"><p>Go</p></each>`;
const CHANGES = [{ n: 1 }, { m: 1 }, { s: "b" }, { list: ["a", "a"] }, { list: ["a", "a~2"] }, { n: 2 }, { m: 0 }];

export function neighbourStory() {
  const pairs = NEIGHBOURS.map((first) => `<row>${NEIGHBOURS.map((second) => first + second).join("")}</row>`);
  const last = '<if test="{n == 1}">\n<p>Go</p></if><else>\n<div>\n<p>Go</p></div></else>';
  const model = { ...FIRST_MODEL, clicks: 0 };
  const steps = [
    ...[{}, ...CHANGES].map((next) => request("model", "A", Object.assign(model, next))),
    ...["1 1 1", "1 1 0", "1 25 0", "1 45 0"].map((point) => `input pointer ${point}`),
    "input key tab",
  ];
  return [
    request("file", "de.po", 'msgid "Go"\nmsgstr "Los"\n'),
    "locale de.po",
    request("load", "B", "<p>Go</p>", ""),
    request("load", "C", "<fragment><p>Go</p><p>Go</p><slot/><p>Go</p></fragment>", "p { padding-right: 1 }"),
    request("load", "D", '<fragment><if test="{n == 1}"><p>Go</p></if><p bg="red">Go</p></fragment>', ""),
    request("load", "A", `<div>${OTHERS}${pairs.join("")}${last}</div>`, TELLING_RULES),
    "show A",
    ...steps.flatMap((line) => [line, "frame", "frame", "tree"]),
    "input pointer -1 -1 0",
    "frame",
    // A root element fills the screen only while it is the only one.
    ...[0, 1, 0].flatMap((n) => [request("model", "D", { n }), "show D", "frame"]),
  ];
}

/** In each of these templates, `n` or `list` changes one thing that a shortcut in styling or placing could overlook. */
const LONE_CHANGES = [
  `<row wrap="wrap" gap="9" w="60" h="60"><each in="{list}" key="{item}">
    <hr w="25" position="{item == 'a' ? 'absolute' : 'static'}"/></each></row>`,
  '<div position="relative" left="3" w="50" h="20"><p position="fixed" left="0">{n}</p></div>',
  `<div h="50"><div bg="red"><if test="{n}"><scroll><spacer w="9" h="80"/></scroll></if>
    <else><spacer w="9" h="80"/></else></div></div>`,
  '<each in="{list}"><hr w="{index + n}"/></each>',
  '<p color="var(--none)">a</p>\n<p color="var(--none)">b</p>',
  `<div class="c{n == 2}"><each in="{range(1 + (n > 0))}"><div class="swells"><p>Go</p></div></each></div>`,
];

export function loneChangesStory() {
  const sheet = ".swells { animation: swell 9s } @keyframes swell { from { font-size: 10 } to { font-size: 40 } }";
  const lists = ["bac", "abc", "bac"];
  return LONE_CHANGES.flatMap((xml) => [
    request("load", "A", `<div>${xml}</div>`, sheet),
    "show A",
    ...lists.flatMap((list, n) => [request("model", "A", { n, list: [...list] }), `frame ${n}`, "tree"]),
  ]);
}
