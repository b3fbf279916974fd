import type { TargetedMouseEvent } from "preact";
import { useMemo } from "preact/hooks";
import { counted } from "../numbers.ts";
import type { Moment } from "./moments.ts";
import type { Tone } from "./wording.ts";

/** The strip is this many columns wide, so that a thousand entries in one frame make one mark. */
const COLUMNS = 400;

/** A short journal is not stretched over the whole strip. */
const LEAST_FRAMES = 60;

const LANES: Readonly<Record<Tone, number>> = { accent: 0, info: 1, dim: 1, warning: 2, bad: 2 };

interface TimelineProps {
  readonly moments: readonly Moment[];
  readonly unit: keyof typeof SCALES;
  readonly selected: Moment | undefined;
  readonly onSelect: (moment: Moment) => void;
}

/** Where a moment starts and ends on the strip. */
const SCALES = {
  frame: {
    startOf: ({ entry, framesBefore }: Moment) => framesBefore + entry.frame,
    endOf: ({ entry, answer, framesBefore }: Moment) => framesBefore + Math.max(entry.frame, answer?.frame ?? 0),
  },
  entry: { startOf: ({ entry }: Moment) => entry.seq, endOf: ({ entry }: Moment) => entry.seq },
};

/** Requests, their effects and trouble, in three lanes. A request is as long as it waited for its answer. */
export function Timeline({ moments, unit, selected, onSelect }: TimelineProps) {
  const { startOf, endOf } = SCALES[unit];
  const first = moments[0] ? startOf(moments[0]) : 0;
  const last = useMemo(
    () => moments.reduce((most, each) => Math.max(most, endOf(each)), first + LEAST_FRAMES),
    [moments],
  );
  const columnOf = (frame: number) => Math.floor(((frame - first) * COLUMNS) / (last - first + 1));

  const marks = useMemo(() => {
    // For each tone and column, this is the length of the longest mark that starts there.
    const lengths = new Map(Object.keys(LANES).map((tone) => [tone as Tone, Array<number>(COLUMNS).fill(0)]));
    for (const moment of moments) {
      const [lane = [], start] = [lengths.get(moment.tone), columnOf(startOf(moment))];
      lane[start] = Math.max(lane[start] ?? 0, 1.5, columnOf(endOf(moment) + 1) - start - 0.5);
    }
    return Array.from(lengths, ([tone, lane]) => {
      const bars = lane.map((length, start) =>
        length ? `M${start} ${LANES[tone] * 7 + 1}h${length}v5h${-length}z` : "",
      );
      return <path key={tone} class={tone} d={bars.join("")} />;
    });
  }, [moments]);

  /** A press in the lowest lane looks for trouble, which a long run hides among thousands of other moments. */
  function selectNearest({ currentTarget, clientX, clientY }: TargetedMouseEvent<SVGElement>): void {
    const { left, width, bottom, height } = currentTarget.getBoundingClientRect();
    const frame = first + ((clientX - left) / width) * (last - first + 1) - 0.5;
    const trouble = clientY > bottom - height / 3 ? moments.filter(({ isTrouble }) => isTrouble) : [];
    const distance = (moment: Moment) => Math.abs(startOf(moment) - frame);
    onSelect((trouble.length > 0 ? trouble : moments).reduce((a, b) => (distance(b) < distance(a) ? b : a)));
  }

  // The list below reaches the same entries from the keyboard.
  return (
    <div class="timeline" aria-hidden="true">
      <span>
        {unit} {counted(first)}
      </span>
      <svg
        viewBox={`0 0 ${COLUMNS + 1} 21`}
        preserveAspectRatio="none"
        aria-hidden="true"
        onPointerDown={selectNearest}
      >
        {marks}
        {selected && <path class="cursor" d={`M${columnOf(startOf(selected)) + 0.5} 0v21`} />}
      </svg>
      <span>{counted(last)}</span>
    </div>
  );
}
