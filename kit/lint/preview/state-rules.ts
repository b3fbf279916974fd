import { posix } from "node:path";
import { didYouMean } from "../../../protocol/nearest.ts";
import { splitWords, textOfWord } from "../../../protocol/preview/words.ts";
import { type HostRule, onEach } from "./rule.ts";

export const lateNative: HostRule = {
  name: "late-native",
  finds: "A `native` was declared after a template that uses its tag was loaded",
  watch: (report, state) => ({
    exchange({ name, subject: tag }) {
      if (name !== "native" || state.natives.has(tag)) return;
      for (const user of state.usersOf(tag)) {
        report(`native ${tag} came after the load of ${user}, which uses it; declare natives before their templates`);
      }
    },
  }),
};

export const classNeverLoaded: HostRule = {
  name: "class-never-loaded",
  finds: "A template, `model` or `calls` names a class that was not loaded",
  watch(report, state) {
    const given = new Map<string, string>();
    let changed = true;
    const advice = (name: string): string => didYouMean(name, [...state.tagsByClass.keys()]);
    return {
      exchange({ name, subject }) {
        if (name === "model" || name === "calls") given.set(subject, name);
        if (name === "load" || name === "show") changed = true;
        if (name !== "frame" || !changed) return;
        changed = false;
        for (const [missing, user] of state.missingClasses()) {
          report(`${user} uses <${missing}>, which was not loaded and is drawn as an empty row${advice(missing)}`);
        }
      },
      finish() {
        for (const [subject, name] of given) {
          if (!state.tagsByClass.has(subject))
            report(`${name} ${subject} is for a class never loaded${advice(subject)}`);
        }
      },
    };
  },
};

export const unansweredCall: HostRule = {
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

export const missingTranslation: HostRule = {
  name: "missing-translation",
  needsOurEngine: true,
  finds: "The locale has no entry for a key of `t()`",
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

export const undeclaredAtlas: HostRule = {
  name: "undeclared-atlas",
  finds: "A picture `prefix:cell` was drawn as a file, because no `atlas` has declared the prefix",
  watch(report) {
    const prefixes = new Set<string>();
    const files = new Set<string>();
    const advice = (prefix: string): string =>
      prefixes.has(`${prefix}:`) ? ", without the colon" : didYouMean(prefix, [...prefixes]);
    return {
      exchange({ name, subject, lines }) {
        if (name === "atlas") prefixes.add(subject);
        if (name === "image") files.add(subject);
        if (name !== "frame") return;
        for (const line of lines) {
          const [, source = "", prefix] = (line.startsWith("image") && PICTURE_LIKE_A_CELL.exec(line)) || [];
          if (!prefix || prefix === "data" || files.has(source)) continue;
          report(`pictures of ${prefix}: are drawn as files; send atlas ${prefix} first${advice(prefix)}`);
        }
      },
    };
  },
};

/** Which word of an `image atlas` line has `v0`, the top of the cell as a share of the sheet. */
const CELL_TOP_WORD = 9;

export const cellOutsideAtlas: HostRule = {
  name: "cell-outside-atlas",
  finds: "A cell was drawn from beyond its atlas's columns and rows",
  watch: onEach(({ name, lines }) =>
    (name === "frame" ? lines : []).flatMap((line) => {
      const words = line.startsWith("image atlas") ? splitWords(line) : [];
      if (!(Number(words[CELL_TOP_WORD]) >= 1)) return [];
      return `cell ${words[3]} lies outside the atlas ${textOfWord(words[2])}; check its columns and rows`;
    }),
  ),
};

/** A longer source is a `data:` address, which has no other spelling. */
const MAX_PATH_LENGTH = 1000;
const MAX_DRAWN_PATHS = 100_000;

export const unmatchedImage: HostRule = {
  name: "unmatched-image",
  finds: "A picture has no size, because its `image` request spells the path another way",
  watch(report) {
    const declared = new Set<string>();
    const drawn = new Set<string>();
    return {
      exchange({ name, subject, lines }) {
        if (name === "image") declared.add(subject);
        if (name !== "frame" || declared.size === 0) return;
        for (const line of lines) {
          const path = line.startsWith("image path") ? textOfWord(splitWords(line, 3)[2]) : "";
          // A copy does not keep the whole reply in memory.
          if (path && path.length < MAX_PATH_LENGTH && drawn.size < MAX_DRAWN_PATHS && !drawn.has(path))
            drawn.add(structuredClone(path));
        }
      },
      finish() {
        // Each declaration that nothing used, under every tail of its path.
        const unused = new Map<string, string>();
        for (const path of declared) {
          const parts = drawn.has(path) ? [] : posix.normalize(path.replaceAll("\\", "/")).split("/");
          for (const start of parts.keys()) unused.set(parts.slice(start).join("/"), path);
        }
        for (const path of drawn) {
          const meant = declared.has(path) ? undefined : unused.get(posix.normalize(path));
          if (meant) report(`image ${meant} gives no size to ${path}; paths must match byte for byte`);
        }
      },
    };
  },
};

function namesIn(model: string): Set<string> {
  try {
    return new Set(Object.keys(JSON.parse(model)));
  } catch {
    // Another host may have accepted what is no JSON.
    return new Set();
  }
}

export const partialModel: HostRule = {
  name: "partial-model",
  finds: "A template lacks a name that an earlier `model` of its class had: a model is replaced, not merged",
  watch(report) {
    // Models can be large, so of a class's first only the names are kept, and its last is read only when one is missing.
    const models = new Map<string, { firstNames: Set<string>; last: string; lastNames?: Set<string> }>();
    return {
      exchange({ name, subject, words: [, model = ""], events }) {
        if (name === "model")
          models.set(subject, { firstNames: models.get(subject)?.firstNames ?? namesIn(model), last: model });
        const missing = events.flatMap(
          (event) => (event.kind === "err" && /^no (\S+) here:/.exec(event.message)?.[1]) || [],
        );
        for (const [className, known] of missing.length > 0 ? models : []) {
          const once = missing.filter((each) => known.firstNames.has(each));
          if (once.length > 0) known.lastNames ??= namesIn(known.last);
          const lost = once.filter((each) => !known.lastNames?.has(each));
          if (lost.length > 0) report(`model ${className} has lost ${lost.join(", ")}; send the whole model each time`);
        }
      },
    };
  },
};
