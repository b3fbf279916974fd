import { HANDED_ON, type Wrapper } from "../chain/wrappers.ts";
import { blame, type PluginPlace } from "./blame.ts";

export const DEFAULT_HANDLER_TIMEOUT_MS = 5000;

/** A handler that calls `next` in an endless loop never answers either. */
const MAX_CALLS = 100_000;

/** One call of `use.command` or `use.request`. */
export interface AddedHandler {
  readonly name: string;
  readonly handle: (request: never, next: never) => unknown;
  readonly timeoutMs: number;
  readonly place: PluginPlace;
}

/** How one protocol's requests and answers look to a plug-in. What comes from a plug-in is checked, by throwing. */
export interface Translation<Request, Answer> {
  showRequest(request: Request): unknown;
  showAnswer(answer: Answer): unknown;
  takeRequest(given: unknown, handled: Request): Request;
  takeAnswer(given: unknown, handled: Request): Answer;
  refusal(message: string, handled: Request): Answer;
}

export interface HandlerContext {
  onFailure(message: string): void;
  readonly runEnded: AbortSignal;
}

/** Makes a wrapper of a plug-in's handler. Whatever the handler does, the request gets one answer. */
export function wrapperOf<Request, Answer>(
  { name, handle, timeoutMs, place }: AddedHandler,
  translation: Translation<Request, Answer>,
  { onFailure, runEnded }: HandlerContext,
): Wrapper<Request, Answer> {
  // A handler that is slow on purpose must not keep the run from ending, and has not failed by being cut short.
  const isSlow = timeoutMs > DEFAULT_HANDLER_TIMEOUT_MS;
  const run: Wrapper<Request, Answer>["run"] = (request, forward) => {
    let isHandedOn = false;
    const answered = new Promise<Answer>((resolve) => {
      let answer: Answer | undefined;
      let [calls, openCalls] = [0, 0];
      let timer: NodeJS.Timeout | undefined;

      // A call that the handler has not waited for must not be overtaken by the client's next request.
      function goOn(): void {
        clearTimeout(timer);
        if (openCalls > 0) return;
        if (answer) {
          if (isSlow) runEnded.removeEventListener("abort", abandon);
          resolve(answer);
        } else timer = setTimeout(fail, timeoutMs, `its handler of ${name} gave no answer within ${timeoutMs} ms`);
      }

      function abandon(): void {
        answer ??= translation.refusal("the run has ended", request);
        goOn();
      }

      function fail(error: unknown): void {
        const message = blame(place, error);
        if (!(isSlow && runEnded.aborted)) onFailure(message);
        answer ??= translation.refusal(message, request);
        goOn();
      }

      function next(given: unknown): Promise<unknown> {
        if (answer || ++calls > MAX_CALLS) {
          const when = answer ? "after its request was answered" : `more than ${MAX_CALLS} times`;
          fail(new Error(`its handler of ${name} called next ${when}`));
          // Nothing may be waiting to catch an error, and an answer would let a loop go on.
          return new Promise(() => {});
        }
        const wanted = translation.takeRequest(given, request);
        openCalls++;
        goOn();
        const forwarded = forward(wanted);
        const shown = forwarded.then((got) => {
          openCalls--;
          goOn();
          return translation.showAnswer(got);
        });
        if (HANDED_ON.has(forwarded)) HANDED_ON.add(shown);
        return shown;
      }

      async function start(): Promise<void> {
        const result = handle(translation.showRequest(request) as never, next as never);
        isHandedOn = calls === 1 && HANDED_ON.has(result as Promise<unknown>);
        goOn();
        const given = await result;
        answer ??= translation.takeAnswer(given, request);
        goOn();
      }

      if (isSlow) runEnded.addEventListener("abort", abandon);
      start().catch(fail);
    });
    if (isHandedOn) HANDED_ON.add(answered);
    return answered;
  };
  return { name, run };
}
