import fc from "fast-check";
import { request } from "./host.ts";

// Generators of ui-preview exchanges that use a little of everything, with so few names that they often meet.

const name = fc.constantFrom("a", "b", "c");
const words = fc.constantFrom(
  "Go",
  "one two three four five",
  "{n}",
  "{s} and {n}",
  "{item}",
  "{f(n)}",
  "{lost}",
  "né€ 😀",
  "",
);
const declaration = fc.constantFrom(
  ...[
    "width: 90",
    "width: 50%",
    "width: fill",
    "width: {n * 20}",
    "height: 40",
    "height: fill",
    "max-width: 70",
    "min-height: 30",
  ],
  ...[
    "padding: 3 5",
    "margin: 2",
    "gap: 4",
    "flex-direction: row",
    "flex-wrap: wrap",
    "flex: 1 1",
    "order: {0 - n}",
    "zoom: 1.5",
  ],
  ...[
    "align-items: center",
    "align-self: stretch",
    "justify-content: space-evenly",
    "overflow: auto",
    "display: none",
    "display: flex",
  ],
  ...[
    "position: absolute; right: 4; top: 10%",
    "position: relative; left: 3",
    "position: fixed; bottom: 0",
    "z-index: {n}",
    "margin-left: {item == 'a' ? 5 : 0}",
  ],
  ...[
    "font-size: 1.5em",
    "color: red",
    "color: var(--ink)",
    "--ink: {n > 1 ? 'blue' : 'lime'}",
    "text-transform: uppercase",
  ],
  ...[
    "background: #234",
    "background: url(ic:x)",
    "border: 1px solid",
    "opacity: 0.5",
    "opacity: {n / 4.0}",
    "transition: 1s",
  ],
  ...[
    "animation: grow 1s",
    "animation: grow 2s infinite",
    "enabled: {n > 1}",
    "text-fit: shrink 6",
    "font-weight: bold",
  ],
);
const declarations = fc.array(declaration, { minLength: 1, maxLength: 3 }).map((list) => list.join("; "));
const compound = fc
  .tuple(
    fc.constantFrom("", "", "*", "div", "p", "button", "span", "screen", ".a", ".b", ".c", "#a", "[title]", "[data=1]"),
    fc.constantFrom(
      "",
      "",
      "",
      ":hover",
      ":focus",
      ":focus-within",
      ":active",
      ":first-child",
      ":last-child",
      ":empty",
      ":disabled",
      ":checked",
      ":not(.a)",
      ":only-child",
      ":nth-child(2)",
      ":not(:hover)",
      ":not(:empty)",
      ":enabled",
    ),
  )
  .map((pieces) => pieces.join("") || ".a");
const selector = fc.oneof(
  compound,
  fc.tuple(compound, fc.constantFrom(" ", " > ", " + ", " ~ "), compound).map((pieces) => pieces.join("")),
);
const rule = fc.tuple(selector, declarations).map(([subject, body]) => `${subject} { ${body} }`);
const extras = [
  "@keyframes grow { from { width: {n}; font-size: 9 } to { width: 60 } }",
  '@import "kit.lss";',
  "@media (max-width: 300px) { p { color: teal } }",
];
const sheet = fc
  .array(fc.oneof({ arbitrary: rule, weight: 4 }, fc.constantFrom(...extras)), { maxLength: 8 })
  .map((items) => items.join("\n"));

const attribute = fc.oneof(
  name.map((text) => `class="${text}"`),
  name.map((text) => `id="${text}"`),
  declarations.map((text) => `style="${text}"`),
  fc.constantFrom(
    ...[
      'class="{s}"',
      'hidden="{n == 2}"',
      'disabled="{n == 3}"',
      'title="Go"',
      'data="{n}"',
      'n="{index}"',
      'w="{n * 30}"',
      "autofocus",
      'tabindex="0"',
    ],
    ...[
      'on-click="set n = n + 1; emit done"',
      "on-done=\"set s = 'b'\"",
      'on-mount="came(n)"',
      'on-unmount="set n = 0"',
      'on-hold="held(event.t)"',
    ],
    ...[
      'on-pointermove="at(event.x)"',
      'on-scroll="set n = 1"',
      'scroll-top="{n * 9}"',
      'translate="no"',
      `translate="{n == 1 ? 'no' : 'yes'}"`,
      'popover anchor on-close="set n = 2"',
    ],
  ),
);
const attributes = fc.array(attribute, { maxLength: 3 }).map((list) => list.join(" "));
const leaves = [
  '<input type="checkbox" checked="{n > 1}" label="Go" on-change="set n = event.value ? 2 : 0"/>',
  '<input value="{s}" on-change="set s = event.value"/>',
  '<input type="number" value="{n}" max="4" on-change="set n = event.value"/>',
  '<input type="range" value="{n}" max="4" on-change="set n = event.value"/>',
  '<input type="key" value="{n}"/>',
  '<select value="{n}" on-change="set n = event.value"><option>Go</option><option disabled>x</option><option>y</option></select>',
  '<progress value="{n}" max="4"/>',
  '<img src="p.png" object-fit="cover"/>',
  '<img src="ic:{s}"/>',
  "<slot/>",
  '<slot name="x"/>',
  `<input type="{n > 1 ? 'range' : 'text'}" note="{s}"/>`,
  '<p on-click="f(n, s, item)">x</p>',
  '<p id="{s}">{n}<b>{s}</b></p>',
  "<gauge/>",
  '<fragment><template slot="x"><p>{s}</p></template><slot name="x"/></fragment>',
  '<let n="{n + 1}"/>',
];

function template(components: string[]) {
  const tag = fc.constantFrom("div", "div", "row", "button", "scroll", "p", ...components);
  const { element } = fc.letrec((tie) => {
    const children = fc.array(tie("node"), { maxLength: 4 }).map((list) => list.join("\n"));
    const wrap = ([open, inside]) => `<${open}>${inside}</${open.split(" ")[0]}>`;
    return {
      element: fc
        .tuple(
          fc.tuple(tag, attributes).map((pieces) => pieces.join(" ")),
          fc.oneof(words, children, children),
        )
        .map(wrap),
      node: fc.oneof(
        { maxDepth: 3 },
        fc.tuple(attributes, words).map(([list, text]) => `<p ${list}>${text}</p>`),
        fc.constantFrom(...leaves),
        words,
        tie("element"),
        tie("element"),
        fc
          .tuple(
            fc.constantFrom(
              'if test="{n > 1}"',
              "else",
              'each in="{list}"',
              'each in="{list}" key="{item}"',
              'each in="{list}" key="k"',
              'provide s="c"',
              'template slot="x"',
              'select value="{n}"',
            ),
            children,
          )
          .map(wrap),
      ),
    };
  });
  return element;
}

const model = fc.record({
  n: fc.oneof(fc.constant(2), fc.integer({ min: 0, max: 4 })),
  s: name,
  list: fc.oneof(fc.constant(["a", "b"]), fc.array(name, { maxLength: 3 })),
});
const point = fc.tuple(
  fc.integer({ min: -1, max: 130 }),
  fc.integer({ min: -1, max: 90 }),
  fc.constantFrom(0, 0, 1, 1, 2),
);
const load = fc.oneof(
  fc.tuple(template(["B"]), sheet).map(([xml, lss]) => request("load", "A", xml, lss)),
  fc.tuple(template([]), sheet).map(([xml, lss]) => request("load", "B", xml, lss)),
);
const step = fc.oneof(
  { weight: 1, arbitrary: load },
  {
    weight: 4,
    arbitrary: fc.tuple(fc.constantFrom("A", "B"), model).map(([owner, value]) => request("model", owner, value)),
  },
  { weight: 6, arbitrary: point.map((numbers) => `input pointer ${numbers.join(" ")}`) },
  {
    weight: 4,
    arbitrary: fc
      .constantFrom("tab", "backtab", "enter", "right", "left", "escape", "backspace", "65")
      .map((key) => `input key ${key}`),
  },
  {
    weight: 2,
    arbitrary: fc.constantFrom(
      "input wheel -1",
      "input wheel 0.5",
      "input text 3",
      "input pad a 1",
      "input pad a 0",
      "input pad down 1",
      "input pad down 0",
    ),
  },
  { weight: 1, arbitrary: sheet.map((lss) => request("file", "kit.lss", lss)) },
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      ...[
        "viewport 280 200 1",
        "viewport 400 300 0.6667",
        "locale de.po",
        "locale en",
        "show A",
        "show B",
        "reset",
        "hold a hover",
        'hold "" ""',
      ],
      ...[
        'calls A {"f": ["zero", "one"]}',
        "native gauge 20 10",
        "image p.png 30 10",
        'atlas ic sheet 2 2 ["a"]',
        "tree",
        "box a",
        "rules a",
        "rules b",
      ],
    ),
  },
  { weight: 8, arbitrary: fc.constant("frame") },
  { weight: 8, arbitrary: fc.integer({ min: 0, max: 24 }).map((eighths) => `frame ${eighths / 8}`) },
);

export const story = fc
  .tuple(template(["B"]), sheet, template([]), sheet, model, fc.array(step, { minLength: 30, maxLength: 80 }))
  .map(([a, aStyles, b, bStyles, values, steps]) => [
    "viewport 400 300 1",
    request("file", "de.po", 'msgid "Go"\nmsgstr "Los geht\'s"\n'),
    request("load", "A", `<div>${a}</div>`, aStyles),
    request("load", "B", b, bStyles),
    request("model", "A", values),
    request("model", "B", values),
    "show A",
    ...steps,
  ]);
