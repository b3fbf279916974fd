import { DEFAULT_DIALECT, type DialectName } from "../protocol/dialect-table.ts";
import { BUILT_IN_COMMANDS, EXTENSION_COMMANDS } from "../protocol/robot/commands.ts";
import { type Dialect, dialectNamed } from "../protocol/robot/dialect.ts";
import { TEMPLATE_CALLS, type TemplateCall } from "./game/calls.ts";
import type { RobotCommand } from "./robot/command.ts";
import { implemented } from "./robot/commands/table.ts";
import { ENGINE_SIGNALS, type EngineSignal } from "./robot/engine-signals.ts";
import type { WidgetVocabulary } from "./view/tag.ts";
import { VOCABULARY } from "./widgets/tags.ts";

/** The dialect and the tables that an engine is handed. They decide all that differs between one engine and another. */
export interface EngineRules {
  readonly dialect: Dialect;
  readonly commands: readonly RobotCommand[];
  readonly signals: readonly EngineSignal[];
  readonly calls: readonly TemplateCall[];
  readonly vocabulary: WidgetVocabulary;
}

export interface RuleChoices {
  /** Default `spec`. */
  readonly dialect?: DialectName | undefined;
  /** Adds the commands that the protocol lists as future ones. */
  readonly extensions?: boolean | undefined;
}

export function engineRules({ dialect = DEFAULT_DIALECT, extensions }: RuleChoices = {}): EngineRules {
  return {
    dialect: dialectNamed(dialect),
    commands: [...BUILT_IN_COMMANDS, ...(extensions ? EXTENSION_COMMANDS : [])].map(implemented),
    signals: ENGINE_SIGNALS,
    calls: TEMPLATE_CALLS,
    vocabulary: VOCABULARY,
  };
}
