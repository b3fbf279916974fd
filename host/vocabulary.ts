import {
  borderProperties,
  MAX_ELEMENTS,
  type Property,
  splitOutsideBrackets,
  type Vocabulary,
} from "../layout/index.ts";
import type { Dialect } from "../protocol/preview/dialect.ts";
import type { HostTag } from "./controls/control.ts";
import { copyOf } from "./quota.ts";
import { ludicTags } from "./tags.ts";

const FIELD_LOOK = "background: #202428; border: 1px solid #555a60";

const CARET_LOOK = "width: 2; height: 1.2em; background: #eeeeee";
const PLACEHOLDER_RULE = ".ui-placeholder { color: #8a9099; white-space: nowrap }";

/** The rules for the parts of fields, where a text field only appends. */
const APPENDING_RULES = [`.ui-caret { ${CARET_LOOK} }`, PLACEHOLDER_RULE];

/** The rules that take their place where a text field has a caret, a selection and a menu. */
const EDITING_RULES = [
  `.ui-caret, .ui-caret-off { ${CARET_LOOK}; flex-shrink: 0 }`,
  ".ui-caret-off { opacity: 0 }",
  ".ui-pre, .ui-sel, .ui-post { white-space: pre; flex-shrink: 0 }",
  ".ui-sel { background: rgba(90, 150, 255, 0.45) }",
  PLACEHOLDER_RULE,
  ".ui-field { overflow: hidden }",
  `.ui-menu { flex-direction: column; padding: 4; min-width: 160; ${FIELD_LOOK}; border-radius: 6 }`,
  ".ui-mi { padding: 6 12; white-space: nowrap; border-radius: 4 }",
  ".ui-mi:hover { background: #3a3f46 }",
  ".ui-mi-off { opacity: 0.4 }",
];

/** The default sheet. Its rules are joined on one line, since `rules` gives line 1 for each. */
const defaultRules = ({ editsText }: Dialect): string[] => [
  "h1 { font-size: 32 }",
  "h2 { font-size: 26 }",
  "h3 { font-size: 22 }",
  "h4 { font-size: 19 }",
  "h5 { font-size: 16 }",
  "h6 { font-size: 14 }",
  "small { font-size: 13 }",
  "hr { height: 1; width: fill; background: #808080; margin: 4 0 }",
  "scroll { width: fill; height: fill }",
  "img { width: 24; height: 24 }",
  "button { align-items: center; justify-content: center; gap: 8; padding: 6 14; background: #3a3f46; border-radius: 4 }",
  "button:hover { background: #4a5058 }",
  "button:disabled { opacity: 0.4 }",
  ":focus-visible { outline: 2px solid #ffcc55; outline-offset: 2 }",
  "input, select { align-items: center; gap: 10; padding: 6 10 }",
  ".ui-label { flex-grow: 1 }",
  ".ui-labels { flex-grow: 1; gap: 2 }",
  ".ui-labels .ui-label { flex-grow: 0 }",
  ".ui-note { font-size: 13; color: #9aa0a6 }",
  ".ui-track { flex-direction: row; align-items: center; width: 44; height: 22; padding: 3; background: #555a60; border-radius: 11 }",
  ".ui-knob { width: 16; height: 16; background: #eeeeee; border-radius: 8 }",
  "input:checked .ui-track { justify-content: end; background: #d9a54a }",
  "input[type=range] .ui-track { width: 200; height: 8; padding: 0; border-radius: 4 }",
  ".ui-fill { height: fill; background: #d9a54a; justify-content: end; align-items: center; border-radius: 4 }",
  ".ui-thumb { width: 14; height: 14; background: #eeeeee; border-radius: 7; margin: 0 -7 }",
  ".ui-value { min-width: 40 }",
  `.ui-field { width: 200; padding: 4 8; ${FIELD_LOOK} }`,
  ...(editsText ? EDITING_RULES : APPENDING_RULES),
  ".ui-prev, .ui-next { color: #aaaaaa }",
  "progress, meter { width: 160; height: 10; background: #202428; border-radius: 5 }",
  "progress .ui-fill, meter .ui-fill { justify-content: start; border-radius: 5 }",
  ".ui-scrollbar { width: 6; margin: 0 2 0 0; background: rgba(51, 51, 51, 0.4); border-radius: 3 }",
  ".ui-scrollbar .ui-thumb { min-height: 24; margin: 0; background: rgba(153, 153, 153, 0.85); border-radius: 3 }",
  "[popover] { position: absolute; z-index: 900 }",
  `.ui-tooltip { position: fixed; padding: 6 10; ${FIELD_LOOK}; font-size: 15; z-index: 1000 }`,
];

/** What plug-ins add to ludic's language. A tag takes the place of one of the same name. */
export interface Additions {
  readonly tags: ReadonlyMap<string, HostTag>;
  readonly properties: readonly Property[];
}

export function ludicVocabulary(dialect: Dialect, additions?: Additions): Vocabulary {
  const borders = dialect.keepsBorderColorWhole ? borderProperties((text) => splitOutsideBrackets(text, " ")) : [];
  return {
    tags: new Map([...ludicTags(dialect), ...(additions?.tags ?? [])]),
    reservedTags: new Set(["textarea", "component", "screen", "import"]),
    defaultSheet: defaultRules(dialect).join(" "),
    properties: [...borders, ...(additions?.properties ?? [])],
  };
}

/** The classes that a template seems to use. ludic scans the raw text, so comments and attribute values count too. */
export function capitalisedTags(xml: string): Set<string> {
  const names = new Set<string>();
  for (const [, name = "", colon] of xml.matchAll(/<([A-Z]\w*)(:?)/g))
    if (!colon && names.size <= MAX_ELEMENTS) names.add(copyOf(name));
  return names;
}
