import { didYouMean } from "../../../protocol/nearest.ts";
import { REQUESTS } from "../../../protocol/preview/requests.ts";
import { textOfWord } from "../../../protocol/preview/words.ts";
import type { Exchange } from "./host-state.ts";
import type { HostRule, StudioRule } from "./rule.ts";

export const notUtf8: HostRule = {
  name: "not-utf8",
  finds: "A request is not UTF-8",
  watch(report) {
    const judge = ({ name, notUtf8 }: Exchange): void => {
      if (notUtf8) report(`${name}: the request is not UTF-8, so the host garbles its text; write it as UTF-8`);
    };
    return { exchange: judge, refused: judge };
  },
};

const NAMES_AN_ELEMENT = new Set(["box", "rules", "hold"]);

export const refusedRequest: HostRule = {
  name: "refused-request",
  finds: "A request was answered with `fail`",
  watch(report, { addedRequests }) {
    /** A mistake in a template is no finding, but it is often why an element cannot be found. */
    let firstError: string | undefined;
    return {
      exchange({ name, events }) {
        if (name === "load") firstError = undefined;
        firstError ??= events.find((event) => event.kind === "err")?.message;
      },
      refused({ name }, why) {
        const names = [...Object.keys(REQUESTS), ...addedRequests];
        const isKnown = names.includes(name);
        // A studio can only learn that a host is too old for `hold` by trying it.
        if (isKnown && why === `unknown request ${name}`) return;
        // Another host's words need not say which request it was.
        const what = why.includes(name) ? why : `${name}: ${why}`;
        const cause = firstError && NAMES_AN_ELEMENT.has(name) ? `; the host had said: ${firstError}` : "";
        report(`the host refused a request: ${what}${isKnown ? cause : didYouMean(name, names)}`);
      },
    };
  },
};

export const noHello: StudioRule = {
  name: "no-hello",
  finds: "The studio never sent `hello`, so it cannot know that the host speaks its version",
  watch(report) {
    const sent = new Set<string>();
    return {
      watchHost: () => ({ exchange: ({ name }) => void sent.add(name) }),
      finish() {
        if (sent.size > 0 && !sent.has("hello"))
          report("the studio never sent hello; send it first, and check the version");
      },
    };
  },
};

/** A studio may pipeline its set-up behind `hello`. It has gone on only once it asks for lines that it must read. */
const ASKS_FOR_LINES = new Set(["frame", "tree", "box", "rules"]);

export const unknownVersion: HostRule = {
  name: "unknown-version",
  finds: "The studio asked for a frame after `hello` had announced a version other than 1",
  watch(report, { addedRequests }) {
    // A plug-in that wraps `hello` announces its version on purpose.
    if (addedRequests.includes("hello")) return {};
    let version = "1";
    const judge = ({ name, lines }: Exchange): void => {
      if (name === "hello") version = /^ok ui-preview (\S+)/.exec(lines.at(-1) ?? "")?.[1] ?? version;
      if (version === "1" || !ASKS_FOR_LINES.has(name)) return;
      report(
        `the studio went on with a host of version ${version}; wait for the answer to hello, and stop unless it is 1`,
      );
    };
    return { exchange: judge, refused: judge };
  },
};

/** The arguments of each request, as `n` for a number and `w` for any other word. `input` has a row for each kind. */
const ARGUMENTS = new Map(
  Object.entries({
    font: "w",
    viewport: "nnn",
    locale: "w",
    file: "ww",
    atlas: "wwnnw",
    image: "wnn",
    load: "wwwww",
    model: "ww",
    calls: "ww",
    show: "w",
    native: "wnn",
    frame: "n",
    box: "w",
    rules: "w",
    "input pointer": "nnn",
    "input wheel": "n",
    "input key": "w",
    "input text": "w",
    "input shift": "n",
    "input pad": "wn",
  }),
);

const ALL_BUTTONS = 7;
/** What Windows and browsers report for one notch of the wheel. */
const NOTCH_IN_PIXELS = 120;
/** A scale of 50 leaves a full HD screen 38 design pixels wide. */
const SCALE_IN_PERCENT = 50;
const KEY_OF_CHARACTER = new Map(
  Object.entries({ "\b": "backspace", "\x7f": "backspace", "\x1b": "escape", "\r": "enter" }),
);

function whyMisread(request: string, args: readonly string[], kinds: string): string | undefined {
  const extra = args[kinds.length];
  if (extra !== undefined)
    return `${extra} is one word too many, and is ignored; send a text with spaces as a JSON string`;
  const noNumber = args.find((word, index) => kinds[index] === "n" && !/^-?[\d.]+(e[+-]?\d+)?$/i.test(word));
  if (noNumber) return `${noNumber} is no JSON number, so only the digits at its front count`;
  const [first, , third] = args.map(Number);
  if (request === "viewport" && Number(third) >= SCALE_IN_PERCENT) return `a scale of ${third} looks like a percentage`;
  if (request === "input pointer" && Number(third) & ~ALL_BUTTONS) {
    return `${third} is no mask of 1 (left), 2 (right) and 4 (middle)`;
  }
  if (request === "input wheel" && Math.abs(Number(first)) === NOTCH_IN_PIXELS) {
    return `${first} counts as that many notches; send 1 or -1 for one`;
  }
  const key = request === "input text" ? KEY_OF_CHARACTER.get(textOfWord(args[0])) : undefined;
  return key && `a control character does not act as its key; send input key ${key}`;
}

export const misreadRequest: HostRule = {
  name: "misread-request",
  finds:
    "A request got `ok` but means something else, as with a text without its quotes, `12px` for a number, or a wheel in pixels",
  watch(report, { addedRequests }) {
    // The clock's number differs in every frame, and one example is enough.
    const reported = new Set<string>();
    return {
      exchange({ name, words }) {
        const [request, args] = name === "input" ? [`input ${words[0]}`, words.slice(1)] : [name, words];
        const kinds = addedRequests.includes(name) || reported.has(request) ? undefined : ARGUMENTS.get(request);
        const why = kinds && whyMisread(request, args, kinds);
        if (!why) return;
        reported.add(request);
        report(`${request}: ${why}`);
      },
    };
  },
};
