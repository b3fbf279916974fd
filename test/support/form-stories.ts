import fc from "fast-check";
import { request } from "./host.ts";

// Generators of exchanges with a small form, where random input does reach fields, their menus, tabs and keyed texts.

const STORES = 'value="{s}" on-change="set s = event.value"';
const control = fc.constantFrom(
  `<input type="text" placeholder="Name" ${STORES}/>`,
  `<input type="text" autofocus maxlength="12" label="{t('go')}" ${STORES}/>`,
  '<input type="text" value="one two three four" disabled="{n == 2}"/>',
  `<input type="text" hidden="{n == 1}" ${STORES}/>`,
  `<if test="{n != 1}"><input type="text" ${STORES}/></if>`,
  `<input ${STORES}/>`,
  '<Field s="{s}"/>',
  `<row wrap="wrap" w="{150 - 20 * n}"><each in="{range(40)}"><div w="15" h="15" title="{index}" on-click="hit(index)">
    <div hidden="{index % 7 > 0}" class="badge" position="absolute" left="{n * 9}" top="40" w="20" h="9"/></div></each></row>`,
  '<input type="number" value="{n}" on-change="set n = event.value"/>',
  '<input type="key" value="256"/>',
  `<row><button role="tab" aria-selected="{n == 0}">a</button><button role="tab" title="{t('go')}">b</button></row>`,
  `<p class="badge" on-click="set n = 1">{t('count', n, t('go'))}<b/></p>`,
  '<div w="10" h="10" on-click="set n = 2"><div class="badge" position="absolute" left="20" w="60" h="30"/></div>',
);
const rule = fc.constantFrom(
  ".ui-field { flex-direction: row }",
  ".ui-field { flex-direction: row; width: 60 }",
  "input { padding: 0 }",
  "input:focus .ui-field { border: 2px solid rgba(255, 0, 0, 0.5); border-radius: 4 }",
  ".badge:hover { border: 1px solid; border-radius: {n} }",
  ".ui-sel + .ui-caret { width: 5 }",
  ".ui-mi:hover { font-size: 20; cursor: hand }",
);
const point = fc.tuple(fc.integer({ min: 0, max: 150 }), fc.integer({ min: 0, max: 150 }));
const press = ([x, y], button: number) => [`input pointer ${x} ${y} ${button}`, "frame", `input pointer ${x} ${y} 0`];
const key = fc.constantFrom("tab", "backtab", "left", "right", "up", "down", "backspace", "enter", "escape");
const model = fc.record({ n: fc.nat(2), s: fc.constantFrom("", "né€ 😀", "a long value that slides") });

/** Each gesture is followed by a frame. */
const gesture = fc.oneof(
  point.map((at) => press(at, 1)),
  point.map((at) => press(at, 2)),
  // A right click, and then a click on one of the five items of the menu that it may have opened.
  fc
    .tuple(point, fc.nat(4))
    .map(([[x, y], item]) => [...press([x, y], 2), "frame", ...press([x + 9, y + 20 + 32 * item], 1)]),
  fc.tuple(point, fc.nat(1)).map(([[x, y], held]) => [`input pointer ${x} ${y} ${held}`]),
  { weight: 3, arbitrary: key.map((name) => [`input key ${name}`]) },
  { weight: 2, arbitrary: fc.nat(16).map((eighths) => [`frame ${eighths / 8}`]) },
  model.map((values) => [request("model", "A", values)]),
  fc
    .constantFrom(
      "input text x",
      "input text 1",
      "input shift 1",
      "input shift 0",
      "input pad left 1",
      "input pad left 0",
      "locale de.po",
      "locale en",
      "show Field",
      "show A",
      "show A",
      "tree",
      "box A/0/1",
    )
    .map((line) => [line]),
);

export const formStory = fc
  .tuple(
    fc.array(control, { minLength: 2, maxLength: 4 }),
    fc.array(rule, { maxLength: 3 }),
    model,
    fc.array(gesture, { minLength: 20, maxLength: 40 }),
  )
  .map(([controls, rules, values, gestures]) => [
    "viewport 400 400 1",
    request("file", "de.po", 'msgid "go"\nmsgstr "Los"\nmsgid "count"\nmsgstr "{1} mal {2}"\n'),
    request("load", "Field", `<div><input type="text" ${STORES}/></div>`, ""),
    request("load", "A", `<div>${controls.join("")}</div>`, rules.join("\n")),
    request("model", "A", values),
    "show A",
    ...gestures.flatMap((lines) => [...lines, "frame"]),
  ]);
