import { isPassedOverByLudic } from "../../../layout/problem.ts";
import { splitWords, textOfWord } from "../../../protocol/preview/words.ts";
import type { Exchange } from "./host-state.ts";
import { type HostRule, onEach } from "./rule.ts";
import { withoutComments } from "./sheets.ts";

// These rules find a studio that relies on our host being kinder than a real one.

/** Older hosts decode `\n`, and otherwise only drop the backslash, which is right for these. */
const SAFE_ESCAPES = new Set(["\\n", '\\"', "\\\\", "\\/"]);
const LAST_ASCII = 127;

function misreadEscape({ name, words }: Exchange): string | undefined {
  for (const word of words.filter((each) => /^["[{]/.test(each))) {
    for (const [written] of word.matchAll(/\\(?:u[0-9a-f]{4}|.)/gi)) {
      if (SAFE_ESCAPES.has(written)) continue;
      const advice = written === "\\r" ? "end lines with \\n alone" : "send the character itself, or leave it out";
      return `${name}: older real hosts read ${written} as "${written.slice(1)}"; ${advice}`;
    }
  }
  return undefined;
}

export const riskyEscape: HostRule = {
  name: "risky-escape",
  fixedIn: "latest",
  finds: "JSON has `\\t`, `\\r`, `\\b`, `\\f` or `\\uXXXX`, which older hosts misread",
  watch: onEach(misreadEscape),
};

export const riskyEntity: HostRule = {
  name: "risky-entity",
  finds: "An entity such as `&#233;` is past ASCII, and the real host reads it as one byte",
  watch: onEach(({ name, subject, words }) => {
    const entities = name === "load" ? (words[1]?.match(/&#(?:\d+|x[0-9a-f]+);/gi) ?? []) : [];
    const wide = entities.find((entity) => Number(`0${entity.slice(2, -1)}`) > LAST_ASCII);
    return wide && `load ${subject}: the real host reads ${wide} as one byte; write the character itself`;
  }),
};

/** Only a long number or an exponent can be risky, so most models need no closer look. */
const MAY_BE_RISKY = /\d{5}|\d[eE]/;

function* numbersIn(json: string): Generator<string> {
  let isInString = false;
  for (const [token] of MAY_BE_RISKY.test(json) ? json.matchAll(/\\.|"|\d[\d.eE+-]*/g) : []) {
    if (token === '"') isInString = !isInString;
    else if (!isInString) yield token;
  }
}

/** The real host keeps a decimal as a 32-bit count of 65536ths. */
const FIXED_ONE = 65536;
const INT_LIMIT = 2 ** 31;

function whyMisread(written: string): string | undefined {
  const size = Number(written);
  if (/^\d+$/.test(written)) return size >= INT_LIMIT ? "wraps a whole number past 32 bits" : undefined;
  return size * FIXED_ONE >= INT_LIMIT ? "wraps a decimal of 32768 or more" : undefined;
}

export const riskyNumber: HostRule = {
  name: "risky-number",
  finds: "The real host would wrap a number that is past 32 bits, or a decimal of 32768 or more",
  watch(report) {
    const reported = new Set<string>();
    return {
      exchange({ name, subject, words }) {
        const isClock = name === "frame";
        const where = isClock ? name : `${name} ${subject}`;
        if (!(isClock || name === "model" || name === "calls") || reported.has(where)) return;
        for (const written of numbersIn(words[isClock ? 0 : 1] ?? "")) {
          const why = whyMisread(written);
          if (!why) continue;
          reported.add(where);
          const advice = isClock ? "count seconds from the studio's start" : "send it as a string";
          return report(`${where}: the real host ${why}, such as ${written}; ${advice}`);
        }
      },
    };
  },
};

const KEYFRAMES = /@keyframes\s+([\w-]+)\s*\{((?:[^{}]*\{[^{}]*\}){0,200})/g;

export const redefinedKeyframes: HostRule = {
  name: "redefined-keyframes",
  finds: "`@keyframes` differ from earlier ones of their name, which the real host would keep",
  watch(report, { sheets }) {
    const firstStops = new Map<string, string>();
    const unread = new Map<string, string>();
    const read = (sheet: string, where: string): void => {
      for (const [, name = "", written = ""] of withoutComments(sheet).matchAll(KEYFRAMES)) {
        const stops = written.replace(/\s+|;(?=\s*\})/g, "");
        if (!firstStops.has(name)) firstStops.set(name, stops);
        if (firstStops.get(name) === stops) continue;
        report(
          `${where} changes @keyframes ${name}, but the real host keeps the first; rename them, or start a new host`,
        );
      }
    };
    return {
      exchange({ name, subject, words }) {
        if (name === "load") read(textOfWord(words[2]), `load ${subject}`);
        if (name === "file") unread.set(subject, textOfWord(words[1]));
        if (name !== "frame") return;
        for (const [path, sheet] of unread) {
          if (sheets.importersOf.has(path) && unread.delete(path)) read(sheet, `file ${path}`);
        }
      },
    };
  },
};

const BAD_SELECTOR = /^<style> expected a name at (\d+) in "(.*)"$/s;

/** A name that is missing after `.`, `#`, `:` or `[`, or in a hole, has the same message and does no harm. */
function straySelector(message: string, sheet: string): string | undefined {
  const [, position, selector = ""] = BAD_SELECTOR.exec(message) ?? [];
  const at = Number(position) - 1;
  const isStray = /[^\w.]/.test(selector.charAt(at)) && !/[.#:[]/.test(selector.charAt(at - 1));
  return isStray && !sheet.includes(`{${selector}}`) ? selector : undefined;
}

export const fatalTemplate: HostRule = {
  name: "fatal-template",
  needsOurEngine: true,
  finds: "A template or sheet that got an `err` would hang or crash the real host",
  watch: onEach(({ name, words, events }) =>
    events.flatMap((event) => {
      if (event.kind !== "err") return [];
      const selector = straySelector(event.message, name === "load" ? textOfWord(words[2]) : "");
      if (selector) return `the real host hangs on the selector "${selector}", and sends no err`;
      const [, tag] = /^(<.+>): components are nested deeper/.exec(event.message) ?? [];
      return tag ? `the real host crashes on ${tag}, which uses itself without end, and sends no err` : [];
    }),
  ),
};

export const unreportedMistake: HostRule = {
  name: "unreported-mistake",
  needsOurEngine: true,
  finds: "A template or sheet got an `err` that the real host does not send",
  watch: onEach(({ events }) =>
    events.flatMap((event) =>
      event.kind === "err" && isPassedOverByLudic(event.message)
        ? `${event.file}: ${event.message}. The real host sends no err for this, and may draw something else`
        : [],
    ),
  ),
};

/** The index of the word of a `node` line that has the classes. */
const CLASSES_WORD = 6;

export const riskyClassName: HostRule = {
  name: "risky-class-name",
  finds: "A class name in `tree` has a quote or a backslash, which the real host writes unescaped",
  watch: onEach(({ name, lines }) =>
    (name === "tree" ? lines : []).flatMap((line) => {
      const classes = line.includes("\\") ? splitWords(line, CLASSES_WORD + 1)[CLASSES_WORD] : undefined;
      return classes?.includes("\\")
        ? `the real host does not escape the classes ${classes} in tree, so the line is no JSON`
        : [];
    }),
  ),
};
