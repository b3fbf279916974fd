import type { Moment } from "./moments.ts";

/** What a moment is about, by name, so that the picture can point at it. */
export interface MomentSubject {
  readonly window?: string | undefined;
  readonly element?: string | undefined;
  /** The element that took a click which was meant for `element`. */
  readonly obstacle?: string | undefined;
}

/** A lost click, and the finding about it, follow each other within this many lines. */
const NEARBY = 8;

export function subjectOf(moment: Moment, moments: readonly Moment[]): MomentSubject {
  const { entry, answer } = explanationOf(moment, moments);
  const params = (entry.params ?? {}) as Record<string, string>;
  const body = [answer?.body ?? []].flat().join("\n");
  const answered = new RegExp(`^(?:${`${entry.command}`.startsWith("key.") ? "focus" : "under|hit"}): (.*)$`, "m");
  const text = (value: unknown) => (typeof value === "string" ? value : undefined);
  return {
    window: text(entry.window ?? params.WINDOW),
    element: text(entry.element ?? params.NAME ?? answered.exec(body)?.[1]),
    obstacle: text(entry.by),
  };
}

/** A finding names no element itself, but the lost click that it was made of does. */
function explanationOf(moment: Moment, moments: readonly Moment[]): Moment {
  if (moment.entry.rule !== "lost-click") return moment;
  const at = moments.indexOf(moment);
  return moments.slice(Math.max(0, at - NEARBY), at + 1).findLast(({ entry }) => entry.type === "click-lost") ?? moment;
}
