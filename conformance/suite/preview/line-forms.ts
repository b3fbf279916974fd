/** How each part of a reply line is written, as a regular expression. */
const PARTS: Readonly<Record<string, string>> = {
  int: "(?:0|-?[1-9]\\d*)",
  real: "(?!-0(?: |$))-?(?:0|[1-9]\\d*)(?:\\.\\d{0,2}[1-9])?",
  rgb: "#[0-9a-f]{6}",
  string: '"(?:[^"\\\\\\x00-\\x1f]|\\\\["\\\\nrt]|\\\\u00[01][0-9a-f])*"',
  json: "\\S.*",
};

const BOX = "<real> <real> <real> <real>";
const COLOUR = "<rgb> <real>";

export const DRAW_LINES = {
  rect: `${BOX} ${COLOUR}`,
  round: `${BOX} <real> ${COLOUR}`,
  ring: `${BOX} <real> <real> ${COLOUR}`,
  text: `${BOX} ${COLOUR} <string>`,
  "image path": `<string> ${BOX} ${BOX} ${COLOUR}`,
  "image atlas": `<string> <int> ${BOX} ${BOX} ${COLOUR}`,
  nine: `<string> <real> ${BOX} <real> ${BOX} ${BOX} ${COLOUR}`,
  clip: BOX,
  unclip: "",
  native: `<string> ${BOX}`,
};

export const EVENT_LINES = {
  err: "<string> <int> <int> <string>",
  call: "<string> <string> <json>",
  set: "<string> <string> <json>",
  emit: "<string>",
  sound: "<string>",
  miss: "<string> <string>",
};

export const OTHER_LINES = {
  frame: "<real>",
  end: "",
  node: `<int> <int> <string> <string> <string> <string> ${BOX} <string>`,
  box: `<string> ${BOX}`,
  rule: "<string> <int> <int> <string>",
  inline: '"" 0 0 ""',
  decl: "<string> <string>",
  fail: "<string>",
};

const FORMS = new Map(
  Object.entries({ ...DRAW_LINES, ...EVENT_LINES, ...OTHER_LINES }).map(([kind, parts]) => {
    const form = `${kind} ${parts}`.trimEnd();
    return [kind, { form, pattern: new RegExp(`^${form.replace(/<(\w+)>/g, (_, part) => PARTS[part] ?? "")}$`, "s") }];
  }),
);

export const kindOf = (line: string): string => /^(?:image )?\S*/.exec(line)?.[0] ?? "";
export const isEvent = (line: string): boolean => Object.hasOwn(EVENT_LINES, kindOf(line));

/** A later host may add kinds of line, and a reader must pass over them. */
export const isKnown = (line: string): boolean => FORMS.has(kindOf(line));

/** What the protocol asks of every reply and this one lacks, if anything. */
export function formFault(reply: readonly string[]): string | undefined {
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
