import type { Moment } from "../journal/moments.ts";
import { linesOf } from "../journal/wording.ts";

interface MomentBarProps {
  readonly moment: Moment;
  /** Undefined if the moment is no answered request, and so has no before and after. */
  readonly showsBefore: boolean | undefined;
  readonly onShowBefore: (before: boolean) => void;
  /** The name of the button that leaves the moment. */
  readonly leave: string;
  readonly onLeave: () => void;
}

/** Says which moment of the past the picture shows. */
export function MomentBar({ moment, showsBefore, onShowBefore, leave, onLeave }: MomentBarProps) {
  const { entry, answer, mark, isMistake } = moment;
  return (
    <div class={`notice moment ${moment.tone}`} role="status">
      <p>
        {mark && <span class="dim">{mark.text} › </span>}
        {entry.type !== "request" && <span>{entry.type} </span>}
        <b>{moment.text}</b>
        {answer && isMistake && ` → ${linesOf(answer).at(-1)}`}
      </p>
      {showsBefore !== undefined && (
        <div class="segments">
          <button type="button" aria-pressed={showsBefore} onClick={() => onShowBefore(true)}>
            Before
          </button>
          <button type="button" aria-pressed={!showsBefore} onClick={() => onShowBefore(false)}>
            After
          </button>
        </div>
      )}
      <button type="button" onClick={onLeave}>
        {leave}
      </button>
    </div>
  );
}
