import type { Scope } from "../expression/scope.ts";
import { type Declaration, type DeclarationBlock, toStyleValue } from "../style/declarations.ts";
import { f32, leadingNumber } from "../value/numbers.ts";

interface Stop {
  /** The stop's position, from 0 to 1. */
  readonly position: number;
  readonly block: DeclarationBlock;
}

/** The stops of one `@keyframes`, in ascending order. */
export type Keyframes = readonly Stop[];

const STEPS_PER_VALUE = 10;

export function stopPosition(text: string): number {
  return text === "to" ? 1 : f32(leadingNumber(text) / 100);
}

/** Interpolates each value that the stop before `progress` declares towards the next stop's. Units are lost. */
export function valuesAt(stops: Keyframes, progress: number, scope: Scope): [Declaration, number][] {
  const before = stops.findLast(({ position }) => position <= progress) ?? stops[0];
  const after = stops.find(({ position }) => position >= progress) ?? stops.at(-1);
  if (!before || !after) return [];
  const span = f32(after.position - before.position);
  const share = span === 0 ? 0 : f32(f32(progress - before.position) / span);
  const numberOf = (declaration: Declaration): number => {
    scope.owner.budget.spend(STEPS_PER_VALUE + declaration.name.length + declaration.written.length);
    const value = toStyleValue(declaration.evaluate(scope));
    return typeof value === "number" ? value : leadingNumber(value);
  };
  scope.owner.budget.spend(stops.length + after.block.declarations.length * STEPS_PER_VALUE);
  const targets = new Map(after.block.declarations.map((declaration) => [declaration.name, declaration]));
  return before.block.declarations.map((declaration) => {
    const from = numberOf(declaration);
    const to = numberOf(targets.get(declaration.name) ?? declaration);
    return [declaration, f32(from + f32(f32(to - from) * share))];
  });
}

export function missingKeyframesMessage(name: string): string {
  return `animation ${name}: there is no @keyframes of that name`;
}
