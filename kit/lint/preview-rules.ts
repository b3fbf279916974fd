import { didYouMean } from "../../protocol/nearest.ts";
import type { Rule } from "./rule.ts";
import type { Exchange, Story } from "./story.ts";

export interface PreviewWatcher {
  /** The story does not hold this request yet. */
  exchange(exchange: Exchange): void;
  finish?(): void;
}

type PreviewRule = Rule<PreviewWatcher, Story>;

const lateNative: PreviewRule = {
  name: "late-native",
  finds: "A `native` declared after a template that uses its tag was loaded",
  watch: (report, story) => ({
    exchange({ name, subject: tag }) {
      if (name !== "native" || story.natives.has(tag)) return;
      for (const user of story.usersOf(tag)) {
        report(`native ${tag} came after the load of ${user}, which uses it; declare natives before their templates`);
      }
    },
  }),
};

const classNeverLoaded: PreviewRule = {
  name: "class-never-loaded",
  finds:
    "A frame of a class that names one not loaded, which is drawn as an empty row; or, at the end, a `model` or " +
    "`calls` for a class that never was",
  watch(report, story) {
    const given = new Map<string, string>();
    let changed = true;
    const advice = (name: string): string => didYouMean(name, [...story.tagsByClass.keys()]);
    return {
      exchange({ name, subject }) {
        if (name === "model" || name === "calls") given.set(subject, name);
        if (name === "load" || name === "show") changed = true;
        if (name !== "frame" || !changed) return;
        changed = false;
        for (const [missing, user] of story.missingClasses()) {
          report(`${user} uses <${missing}>, which was not loaded and is drawn as an empty row${advice(missing)}`);
        }
      },
      finish() {
        for (const [subject, name] of given) {
          if (!story.tagsByClass.has(subject))
            report(`${name} ${subject} is for a class never loaded${advice(subject)}`);
        }
      },
    };
  },
};

const unansweredCall: PreviewRule = {
  name: "unanswered-call",
  finds: "A template called a function that the class's `calls` does not answer",
  watch: (report) => ({
    exchange({ events }) {
      for (const event of events) {
        if (event.kind !== "miss") continue;
        report(`${event.component} calls ${event.name}(), which got null; answer it in calls ${event.component}`);
      }
    },
  }),
};

/** Older hosts decode `\n`, and otherwise only drop the backslash, which is right for these. */
const SAFE_ESCAPES = new Set(["\\n", '\\"', "\\\\", "\\/"]);

const riskyEscape: PreviewRule = {
  name: "risky-escape",
  finds: "A JSON escape that older real hosts misread: `\\t`, `\\r`, `\\b`, `\\f` or `\\uXXXX`",
  watch: (report) => ({
    exchange({ name, words }) {
      for (const word of words.filter((each) => /^["[{]/.test(each))) {
        for (const [written] of word.matchAll(/\\(?:u[0-9a-f]{4}|.)/gi)) {
          if (SAFE_ESCAPES.has(written)) continue;
          const advice = written === "\\r" ? "end lines with \\n alone" : "send the character itself, or leave it out";
          report(`${name}: older real hosts read ${written} as "${written.slice(1)}"; ${advice}`);
          return;
        }
      }
    },
  }),
};

const notUtf8: PreviewRule = {
  name: "not-utf8",
  finds: "A request that is not UTF-8",
  watch: (report) => ({
    exchange({ name, notUtf8 }) {
      if (notUtf8) report(`${name}: the request is not UTF-8, so the host garbles its text; write it as UTF-8`);
    },
  }),
};

export const PREVIEW_RULES: readonly PreviewRule[] = [
  notUtf8,
  lateNative,
  classNeverLoaded,
  unansweredCall,
  riskyEscape,
];
