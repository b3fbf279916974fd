const INT = "(?:0|-?[1-9]\\d*)";
const REAL = "(?!-0(?: |$))-?(?:0|[1-9]\\d*)(?:\\.\\d{0,2}[1-9])?";
const STRING = '"(?:[^"\\\\\\x00-\\x1f]|\\\\["\\\\nrt]|\\\\u00[01][0-9a-f])*"';

/** How a part of a line is written, as a regular expression. A part in quotes is a string, and any other a real. */
function patternOf(part: string): string {
  if (part.startsWith('"')) return STRING;
  if (part.startsWith("<int ")) return INT;
  if (part.startsWith("<json ")) return "\\S.*";
  return part === "<rgb>" ? "#[0-9a-f]{6}" : REAL;
}

const PART = /"?<(?:\w+ )?(\w+)>"?/g;
const BOX = "<x> <y> <w> <h>";
const PICTURE = `${BOX} <u0> <v0> <u1> <v1> <rgb> <a>`;

export const DRAW_LINES = {
  rect: `${BOX} <rgb> <a>`,
  round: `${BOX} <radius> <rgb> <a>`,
  ring: `${BOX} <radius> <width> <rgb> <a>`,
  text: '<x> <y> <size> <width> <rgb> <a> "<text>"',
  "image path": `"<path>" ${PICTURE}`,
  "image atlas": `"<name>" <int cell> ${PICTURE}`,
  nine: `"<path>" <slice> ${BOX} <dst> <x0> <x1> <x2> <x3> <y0> <y1> <y2> <y3> <rgb> <a>`,
  clip: BOX,
  unclip: "",
  native: `"<tag>" ${BOX}`,
};

export const EVENT_LINES = {
  err: '"<file>" <int line> <int col> "<message>"',
  call: '"<class>" "<name>" <json arguments>',
  set: '"<class>" "<name>" <json value>',
  emit: '"<name>"',
  sound: '"<name>"',
  miss: '"<class>" "<name>"',
};

export const OTHER_LINES = {
  frame: "<t>",
  end: "",
  node: `<int depth> <int kind> "<key>" "<tag>" "<id>" "<classes>" ${BOX} "<text>"`,
  box: `"<key>" ${BOX}`,
  rule: '"<file>" <int line> <int specificity> "<selector>"',
  inline: '"" 0 0 ""',
  decl: '"<property>" "<value>"',
  fail: '"<why>"',
};

const FORMS = new Map(
  Object.entries({ ...DRAW_LINES, ...EVENT_LINES, ...OTHER_LINES }).map(([kind, parts]) => {
    const form = `${kind} ${parts}`.trimEnd();
    return [kind, { form, pattern: new RegExp(`^${form.replace(PART, patternOf)}$`, "s") }];
  }),
);

/** The names of the words that follow the kind, such as `x` and `rgb`. A kind that the protocol lacks has none. */
export function partsOf(kind: string): string[] {
  return Array.from(FORMS.get(kind)?.form.matchAll(PART) ?? [], ([, name = ""]) => name);
}

export const kindOf = (line: string): string => /^(?:image )?\S*/.exec(line)?.[0] ?? "";
export const isEvent = (line: string): boolean => Object.hasOwn(EVENT_LINES, kindOf(line));

/** A later host may add kinds of line, and a reader must pass over them. */
export const isKnown = (line: string): boolean => FORMS.has(kindOf(line));

/** What the protocol asks of every reply and this one lacks, if anything. */
export function formMistake(reply: readonly string[]): string | undefined {
  const lines = reply.slice(0, -1).filter(isKnown);
  for (const line of reply) {
    const known = FORMS.get(kindOf(line));
    if (known && !known.pattern.test(line)) return `the form ${known.form}, not: ${line}`;
  }
  const firstEvent = lines.findIndex(isEvent);
  if (firstEvent >= 0 && !lines.slice(firstEvent).every(isEvent)) return "events after all the reply's other lines";

  const own = lines.filter((line) => !isEvent(line)).map(kindOf);
  const framed = own[0] === "frame" && own.at(-1) === "end";
  const inside = framed ? own.slice(1, -1) : own;
  const belongs = (kind: string): boolean =>
    kind !== "frame" && kind !== "end" && Object.hasOwn(DRAW_LINES, kind) === framed;
  return inside.every(belongs) ? undefined : 'a "frame" line, then only draw lines, then "end"';
}
