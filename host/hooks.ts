import { type Fields, isFields, isList, plainText, type ScreenHooks, toInteger, type Value } from "../layout/index.ts";
import { controlOf, type PartsContext } from "./controls/control.ts";
import type { Events } from "./events.ts";
import { markedString } from "./locale/keyed-text.ts";
import type { VersionedMap } from "./versioned-map.ts";

/** What a template's calls, actions and texts reach. */
export interface HookContext extends PartsContext {
  readonly callTables: VersionedMap<Fields>;
  readonly events: Events;
  readonly onMissingKey: ((key: string) => void) | undefined;
}

/** What the host does for a screen while the screen is built and while its actions run. */
export function screenHooks(context: HookContext): ScreenHooks {
  const { callTables, events } = context;
  return {
    extend(element, writtenChildren) {
      const { parts, dropsChildren } = controlOf(element);
      return parts && { parts: parts(element, context, writtenChildren), dropsChildren };
    },
    // An action's call is an event and never a miss. A call made while building is the reverse.
    call(className, name, args, acting) {
      if (name === "t" && context.dialect.keyedText) return markedString(args);
      if (acting) events.call(className, name, args);
      let answer = answerFrom(callTables.get(className)?.get(name), args);
      if (answer === undefined && name === "t") answer = context.translator?.keyed?.(plainText(args[0]), args.slice(1));
      if (answer === undefined && name === "t") context.onMissingKey?.(plainText(args[0]));
      if (answer === undefined && !acting) events.miss(className, name);
      return answer ?? null;
    },
    set(className, name, value) {
      events.set(className, name, value);
      return false;
    },
    emit: (name) => events.emit(name),
    translate: (text) => context.translator?.translate(text) ?? text,
  };
}

/** What a function's entry in a `calls` table says for one call. */
function answerFrom(entry: Value | undefined, args: readonly Value[]): Value | undefined {
  if (entry === undefined) return undefined;
  if (isList(entry)) return entry[toInteger(args[0])] ?? null;
  if (!isFields(entry)) return entry;
  const key = args.map(plainText).join(",");
  return entry.get(entry.has(key) ? key : "*") ?? null;
}
