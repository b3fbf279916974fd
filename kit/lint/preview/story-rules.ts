import { didYouMean } from "../../../protocol/nearest.ts";
import type { PreviewRule } from "./rule.ts";

export const lateNative: PreviewRule = {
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

export const classNeverLoaded: PreviewRule = {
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

export const unansweredCall: PreviewRule = {
  name: "unanswered-call",
  finds: "A template called a function that the class's `calls` does not answer",
  watch: (report) => ({
    exchange({ events, missingKeys }) {
      for (const event of events) {
        if (event.kind !== "miss" || (event.name === "t" && missingKeys.length > 0)) continue;
        report(`${event.component} calls ${event.name}(), which got null; answer it in calls ${event.component}`);
      }
    },
  }),
};

export const missingTranslation: PreviewRule = {
  name: "missing-translation",
  needsOurEngine: true,
  finds: "A key of `t('key')` that the locale has no entry for, by name",
  watch(report) {
    let locale = "";
    return {
      exchange({ name, subject, missingKeys }) {
        if (name === "locale") locale = subject === "en" ? "" : subject;
        const why = locale ? `${locale} has no entry for it` : "no locale has been sent";
        for (const key of missingKeys) report(`the key ${key} is not translated: ${why}`);
      },
    };
  },
};

/** As in ludic, a source looks like a cell if two or more characters stand before a colon, and no slash. */
const PICTURE_LIKE_A_CELL = /^image path "(([^"/\\:]{2,}):(?!\/\/)[^"]*)"/;

export const undeclaredAtlas: PreviewRule = {
  name: "undeclared-atlas",
  finds: "A picture `prefix:cell` was drawn as a file, because no `atlas` has declared the prefix",
  watch(report) {
    const prefixes = new Set<string>();
    const files = new Set<string>();
    return {
      exchange({ name, subject, lines }) {
        if (name === "atlas") prefixes.add(subject);
        if (name === "image") files.add(subject);
        if (name !== "frame") return;
        for (const line of lines) {
          const [, source = "", prefix] = (line.startsWith("image") && PICTURE_LIKE_A_CELL.exec(line)) || [];
          if (!prefix || prefix === "data" || files.has(source)) continue;
          report(
            `pictures of ${prefix}: are drawn as files; send atlas ${prefix} first${didYouMean(prefix, [...prefixes])}`,
          );
        }
      },
    };
  },
};
