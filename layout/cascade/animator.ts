import type { Report } from "../problem.ts";
import { type Keyframes, missingKeyframesMessage, valuesAt } from "../sheet/keyframes.ts";
import type { Motion } from "../style/motion.ts";
import type { Inherited, Style } from "../style/style.ts";
import type { Element } from "../tree/element.ts";
import type { AnimatedStyle } from "../tree/style-memo.ts";
import type { Cascade } from "./cascade.ts";

export interface AnimatorContext {
  readonly cascade: Cascade;
  readonly motion: Motion;
  readonly report: Report;
  keyframes(name: string): Keyframes | undefined;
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

  animate(
    element: Element,
    base: Style,
    parent: Inherited,
    now: number,
    last: AnimatedStyle | undefined,
  ): AnimatedStyle {
    const values = this.#animatedValues(element, base, now);
    const signature = values.map(([{ name }, value]) => `${name}:${value}`).join();
    let result = last;
    if (result?.base !== base || result.signature !== signature) {
      const animated = values.length === 0 ? base : this.#context.cascade.amend(base, element, parent, values);
      result = { base, signature, animated, shown: animated };
    }
    if (base.transitionSeconds > 0) {
      const { value, running } = this.#context.motion.opacity(
        element.key,
        result.animated.opacity,
        base.transitionSeconds,
        now,
      );
      this.running ||= running;
      if (value !== result.shown.opacity) result.shown = Object.assign(result.animated.copy(), { opacity: value });
    }
    return result;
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
