import type { Report } from "../problem.ts";
import type { Element } from "../tree/element.ts";
import type { Cascade } from "./cascade.ts";
import { type Keyframes, missingKeyframesMessage, valuesAt } from "./keyframes.ts";
import type { Motion } from "./motion.ts";
import type { Inherited, Style } from "./style.ts";

export interface AnimatorContext {
  readonly cascade: Cascade;
  readonly motion: Motion;
  readonly report: Report;
  keyframes(name: string): Keyframes | undefined;
}

/** What an element's motion last came to, so that a finished animation is no more work. */
export interface Pose {
  readonly base: Style;
  readonly signature: string;
  readonly animated: Style;
  shown: Style;
}

export function hasMotion({ animation, transitionSeconds }: Style): boolean {
  return animation !== undefined || transitionSeconds > 0;
}

/** Lays an element's animation, then its transition, over its cascaded style. */
export class Animator {
  /** Whether anything seen since this was last cleared will look different later. */
  running = false;
  readonly #context: AnimatorContext;

  constructor(context: AnimatorContext) {
    this.#context = context;
  }

  pose(element: Element, base: Style, parent: Inherited, now: number, last: Pose | undefined): Pose {
    const values = this.#animatedValues(element, base, now);
    const signature = values.map(([{ name }, value]) => `${name}:${value}`).join();
    let pose = last;
    if (pose?.base !== base || pose.signature !== signature) {
      const animated = values.length === 0 ? base : this.#context.cascade.amend(base, element, parent, values);
      pose = { base, signature, animated, shown: animated };
    }
    if (base.transitionSeconds > 0) {
      const { value, running } = this.#context.motion.opacity(
        element.key,
        pose.animated.opacity,
        base.transitionSeconds,
        now,
      );
      this.running ||= running;
      if (value !== pose.shown.opacity) pose.shown = Object.assign(pose.animated.copy(), { opacity: value });
    }
    return pose;
  }

  #animatedValues(element: Element, { animation }: Style, now: number): ReturnType<typeof valuesAt> {
    if (!animation || animation.name === "" || !(animation.seconds > 0)) return [];
    const stops = this.#context.keyframes(animation.name);
    if (!stops) {
      this.#context.report({
        message: missingKeyframesMessage(animation.name),
        at: animation.at,
      });
      return [];
    }
    const { value, running } = this.#context.motion.progress(element.key, animation, now);
    this.running ||= running;
    return valuesAt(stops, value, element.scope);
  }
}
