import { counted } from "../numbers.ts";
import type { Moment } from "./moments.ts";

interface FindingsProps {
  /** How many findings lint has made; null if it is off. */
  readonly count: number | null;
  readonly findings: readonly Moment[];
  readonly hasGaps: boolean;
  readonly onSelect: (moment: Moment) => void;
}

export function Findings({ count, findings, hasGaps, onSelect }: FindingsProps) {
  if (count === null) return <p class="empty">Lint is off. Start with --lint warn to have the client judged.</p>;
  if (count + findings.length === 0) return <p class="empty">Lint has found nothing wrong with the client.</p>;
  const dropped = hasGaps ? count - findings.length : 0;
  return (
    <ul class="scrolls cards">
      {dropped > 0 && <li class="dim">The part of the run that was dropped had {counted(dropped, "more finding")}.</li>}
      {findings.map((moment) => (
        <li key={moment.entry.seq}>
          <span class="chip warning">{String(moment.entry.rule)}</span>
          <p>{String(moment.entry.message)}</p>
          <button type="button" onClick={() => onSelect(moment)}>
            Show
          </button>
        </li>
      ))}
    </ul>
  );
}
