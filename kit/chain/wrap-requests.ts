import pLimit from "p-limit";
import { failLine } from "../../protocol/preview/write-words.ts";
import { ask, type Call, type Interceptor, type Reply } from "./chain.ts";
import { nameOf } from "./preview-calls.ts";
import { throughWrappers, type Wrapper, wraps } from "./wrappers.ts";

export type RequestWrapper = Wrapper<Call, Reply>;

/** Lets wrappers answer ui-preview requests. They see only whole replies, and a host gets one request at a time. */
export function wrapRequests(wrappers: readonly RequestWrapper[], hasEnded = () => false): Interceptor {
  return (call, respond, next) => {
    if (!wraps(wrappers, nameOf(call))) return next(call, respond);
    const inOrder = pLimit(1);
    const missingKeys = new Set<string>();
    const replied = new Promise<Reply>((settle) => {
      async function forward(forwarded: Call): Promise<Reply> {
        const reply: Reply = hasEnded() ? { text: failLine("the host has ended") } : await ask(next, forwarded);
        for (const key of reply.missingKeys ?? []) missingKeys.add(key);
        if (reply.text && !reply.endsPeer) return reply;
        // The host has died, so the client gets what there is, and the wrappers are left waiting.
        settle(reply);
        return new Promise<never>(() => {});
      }
      void throughWrappers(wrappers, nameOf, (forwarded) => inOrder(forward, forwarded))(call).then(settle);
    });
    void replied.then((reply) => respond(missingKeys.size > 0 ? { ...reply, missingKeys: [...missingKeys] } : reply));
  };
}
