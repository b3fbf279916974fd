import { didYouMean } from "../../../protocol/nearest.ts";
import { REQUESTS } from "../../../protocol/preview/requests.ts";
import type { PreviewRule, StudioRule } from "./rule.ts";
import type { Exchange } from "./story.ts";

export const notUtf8: PreviewRule = {
  name: "not-utf8",
  finds: "A request that is not UTF-8",
  watch(report) {
    const judge = ({ name, notUtf8 }: Exchange): void => {
      if (notUtf8) report(`${name}: the request is not UTF-8, so the host garbles its text; write it as UTF-8`);
    };
    return { exchange: judge, refused: judge };
  },
};

export const refusedRequest: PreviewRule = {
  name: "refused-request",
  finds: "A request that was answered with `fail`",
  watch: (report, { addedRequests }) => ({
    refused({ name }, why) {
      const names = [...Object.keys(REQUESTS), ...addedRequests];
      const isKnown = names.includes(name);
      // A studio can only learn that a host is too old for `hold` by trying it.
      if (isKnown && why === `unknown request ${name}`) return;
      report(`the host refused a request: ${why}${isKnown ? "" : didYouMean(name, names)}`);
    },
  }),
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

const HARMLESS_IN_ANY_VERSION = new Set(["", "hello", "quit"]);

export const unknownVersion: PreviewRule = {
  name: "unknown-version",
  finds:
    "The studio went on after `hello` had announced a version other than 1. The fault `hello-v2` brings that about",
  watch(report, { addedRequests }) {
    // A plug-in that wraps `hello` announces its version on purpose.
    if (addedRequests.includes("hello")) return {};
    let version = "1";
    const judge = ({ name, lines }: Exchange): void => {
      if (name === "hello") version = /^ok ui-preview (\S+)/.exec(lines.at(-1) ?? "")?.[1] ?? version;
      if (version === "1" || HARMLESS_IN_ANY_VERSION.has(name)) return;
      report(
        `the studio went on with a host of version ${version}; wait for the answer to hello, and stop unless it is 1`,
      );
    };
    return { exchange: judge, refused: judge };
  },
};
