import type { CommandDescription } from "../../../protocol/robot/commands.ts";
import type { GameHappening } from "../../journal/happenings.ts";
import type { Rule } from "../rule.ts";

/** What a rule can ask of the game, beyond what passes on the wire. */
export interface GameKnowledge {
  /** Whether its windows open in virtual mode. */
  readonly startsVirtual: boolean;
  /** Whether a window's closing is a happening. The wire does not tell of it. */
  readonly tellsOfClosing: boolean;
  commands(): readonly CommandDescription[];
  elementNames(): readonly string[];
  isVirtual(window: string): boolean;
}

export interface RobotWatcher {
  hear(happening: GameHappening): void;
  /** The run is over. */
  finish?(): void;
}

export type RobotRule = Rule<RobotWatcher, GameKnowledge>;

type HappeningOf<Type> = Extract<GameHappening, { type: Type }>;

/** A rule that judges each happening of one type by itself. */
export function onEach<Type extends GameHappening["type"]>(
  type: Type,
  judge: (happening: HappeningOf<Type>, game: GameKnowledge) => string | string[] | undefined,
): RobotRule["watch"] {
  return (report, game) => ({
    hear(happening) {
      if (happening.type !== type) return;
      for (const message of [judge(happening as HappeningOf<Type>, game) ?? []].flat()) report(message);
    },
  });
}
