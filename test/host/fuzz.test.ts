import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PROPERTY_FAMILIES } from "../../layout/style/properties/table.ts";
import { previewHost, request } from "../support/host.ts";
import { runs } from "../support/runs.ts";

const TEXT = String.raw`"(?:[^"\\\x00-\x1f]|\\["\\nrt]|\\u00[01][0-9a-f])*"`;
const REAL = String.raw`(?:0|-?[1-9]\d*(?:\.\d{0,2}[1-9])?|-?0\.\d{0,2}[1-9])`;
const reals = (count: number) => `(?: ${REAL}){${count}}`;
const INK = ` #[0-9a-f]{6} ${REAL}`;
const LINES = [
  `frame ${REAL}|end|unclip|clip${reals(4)}|native ${TEXT}${reals(4)}`,
  `rect${reals(4)}${INK}|round${reals(5)}${INK}|ring${reals(6)}${INK}|text${reals(4)}${INK} ${TEXT}`,
  `image (?:path ${TEXT}|atlas ${TEXT} -?\\d+)${reals(8)}${INK}|nine ${TEXT}${reals(14)}${INK}`,
  `err ${TEXT} \\d+ 0 ${TEXT}|(?:call|set) ${TEXT} ${TEXT} [^\\n]+|(?:emit|sound) ${TEXT}|miss ${TEXT} ${TEXT}`,
  `node \\d+ [0-7](?: ${TEXT}){4}${reals(4)} ${TEXT}|box ${TEXT}${reals(4)}|style [a-z-]+(?: (?:${REAL}|[a-z-]+|#[0-9a-f]{6}))+`,
  `(?:rule|inline) ${TEXT} \\d+ \\d+ ${TEXT}|decl ${TEXT} ${TEXT}`,
];
const BODY_LINE = new RegExp(`^(?:${LINES.join("|")})$`);
const TERMINAL_LINE = new RegExp(`^(?:ok|ok ui-preview 1 ${TEXT} ${TEXT}|fail (?!"internal error)${TEXT})$`);

/** Text made of a reader's own tokens finds more than random characters do. */
const soup = (tokens: string) =>
  fc
    .array(
      fc.oneof(
        { weight: 12, arbitrary: fc.constantFrom(...tokens.split("|")) },
        fc.string({ unit: "binary", maxLength: 2 }),
      ),
      { maxLength: 24 },
    )
    .map((list) => list.join(""));

const NUMBERS = "0|1|-1|.|0.5|7|99999999999999999999999999999999999999999|1e9|-";
const expression = soup(
  `${NUMBERS}|n|xs|o|event|__proto__|len(|range(|f(|(|)|[|]|,|'|"|+|*|/|%|==|<|?|:|!| not | and | or | |set |emit |=|;|true|null`,
);
const value = soup(
  `${NUMBERS}|px|em|%|vw|calc(|min(|clamp(|var(|--x|)|(|,| |/|*|+|#|fff|rgb(|url(|linear-gradient(|to left|deg|fill|auto|none|shrink |s|{n}|{|}|k|infinite|absolute|wrap|row`,
);
const selector = soup("p|div|*|.a|#b|[|]|=|'|:|not(|nth-child(|hover|root|(|)|2n|+|~|>| |,|1|-|@|constructor");
const lss = soup(
  "p|div |{|}|;|:|color|w| red|10|@media |@import |@keyframes |k |from|(min-width: 1)|/*|*/|\"|'|url(|)|\\|\n|,|!|<!--|a.lss",
);
const xml = soup(
  "<|>|</|/>|div|p|A|if|each|slot|input|select|constructor| |=|\"|'|in|test|style|on-mount|id|{|}|xs|n|&|;|#|lt|<!--|-->|<![CDATA[|]]>|<?|?>|<!DOCTYPE |[|\r\n|popover|anchor",
);
const po = soup('msgid |msgstr |msgctxt |msgid_plural |msgstr[0] |"|\\|\n|#|{1}|{2}|Go|a|__proto__| ');
const line = soup(
  `${NUMBERS}|load |model |calls |show |frame |viewport |atlas |image |native |input |pointer |key |wheel |text |box |rules |hold |tree|A |"|\\|u00|{|}|[|]|:|,| |\t|\r`,
).map((text) => text.replaceAll("\n", ""));
const property = fc.constantFrom(
  ...Object.values(PROPERTY_FAMILIES).flatMap((family) => family.flatMap(({ names }) => names)),
);
const declarations = fc
  .array(fc.tuple(property, value), { maxLength: 4 })
  .map((list) => list.map((pair) => pair.join(": ")).join("; "));

const escaped = (text: string) => text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const PAGE =
  '<div class="a"><p id="b" title="Go">Go on now</p><img src="a.png"/><scroll><input type="range"/></scroll></div>';
const KEYFRAMES = "@keyframes k { from { width: 1 } to { width: 9 } }";

const READERS = {
  "request words": line.map((text) => [text]),
  expressions: expression.map((text) => [
    request("load", "A", `<p w="{${escaped(text)}}" on-mount="${escaped(text)}">{${escaped(text)}}</p>`, ""),
  ]),
  selectors: selector.map((text) => [request("load", "A", PAGE, `${text} { color: red }`)]),
  values: declarations.map((text) => [request("load", "A", PAGE, `${KEYFRAMES} * { --x: 2; ${text} }`)]),
  stylesheets: lss.map((text) => [request("file", "a.lss", text), request("load", "A", PAGE, text)]),
  templates: xml.map((text) => [request("load", "A", text, ""), request("load", "A", `<div>${text}</div>`, "")]),
  catalogues: po.map((text) => [request("file", "x.po", text), "locale x.po"]),
};

describe.each(["spec", "engine", "latest"])(
  "whatever it is sent, the %s dialect writes only protocol lines",
  (dialect) => {
    it.each(Object.entries(READERS))("%s", async (_, requests) => {
      const { send, show } = await previewHost({ dialect });
      await show(PAGE, "", { n: 2, xs: [1, "a"], o: { k: 0.5 } });
      await fc.assert(
        fc.asyncProperty(requests, async (lines) => {
          for (const next of [...lines, "input pointer 3 3 1", "frame 0.25", "tree", "box b", "rules b"]) {
            const reply = await send(next);
            expect(reply.pop()).toMatch(TERMINAL_LINE);
            expect(reply.filter((text) => !BODY_LINE.test(text))).toEqual([]);
          }
        }),
        runs(200),
      );
    });
  },
);
