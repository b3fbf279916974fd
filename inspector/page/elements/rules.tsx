import type { MatchedRule, SourceLine } from "../../api.ts";
import { Value } from "./fields.tsx";

export function Source({ at: { file, line } }: { at: SourceLine }) {
  if (!file) return null;
  return (
    <span class="source">
      {file}:{line}
    </span>
  );
}

const GAME_NOTE =
  "A drag, a command or the script set these. They win over the files, so an edit shows only after Reset.";

/** Lists the rules with the strongest first, as in a browser. A property that a stronger rule sets again is struck out. */
export function Rules({ rules }: { rules: readonly MatchedRule[] }) {
  const all = rules.flatMap((rule) => rule.declarations);
  const winners = new Map(all.map((declaration) => [declaration.name, declaration]));
  if (rules.length === 0) return <p class="empty">No rule matches this element.</p>;
  return (
    <ol class="rules">
      {rules.toReversed().map((rule) => (
        <li key={rule}>
          <div>
            <span class="selector">{rule.selector}</span>
            <Source at={rule} />
          </div>
          {rule.selector === "set by the game" && <small>{GAME_NOTE}</small>}
          {rule.declarations.map((declaration) => (
            <p key={declaration} class={winners.get(declaration.name) === declaration ? undefined : "overridden"}>
              <span class="property">{declaration.name}</span>: <Value text={declaration.value} />
            </p>
          ))}
        </li>
      ))}
    </ol>
  );
}
