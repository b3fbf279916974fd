import { clamp } from "../../../layout/index.ts";
import { Refusal } from "../../../protocol/refusal.ts";
import { asksForMetrics, DEFAULT_METRICS_FRAMES, MAX_FRAME_HISTORY } from "../../../protocol/robot/commands.ts";
import { decimal } from "../../../protocol/robot/numbers.ts";
import { fieldLines, itemLines } from "../../../protocol/robot/write-answers.ts";
import type { Services } from "../../base/services.ts";
import { type Body, type CommandHandlers, postponeUntil } from "../command.ts";

export const FPS_COMMANDS = {
  fps(context, { params }) {
    const asked = clamp(params.integer("N"), 0, MAX_FRAME_HISTORY);
    if (!asksForMetrics(params.text("METRICS"))) return report(context, asked, false);
    const count = asked || DEFAULT_METRICS_FRAMES;
    const lastFrame = context.clock.frameNum + count;
    const { state } = context.game.main;
    const answer = () => {
      if (context.clock.frameNum < lastFrame) throw new Refusal("the window is minimized: no frames are presented");
      return report(context, count, true);
    };
    return state.isMinimized
      ? answer()
      : postponeUntil(() => context.clock.frameNum >= lastFrame || state.isMinimized, answer);
  },
} satisfies CommandHandlers;

function report({ clock, dialect }: Services, count: number, withPhases: boolean): Body {
  const ms = (value: number) => (dialect.padsMilliseconds ? value.toFixed(2) : decimal(value, 2));
  const { latest, frameNum } = clock;
  const history = clock.history(count);
  const head = fieldLines({
    fps: decimal(clock.fps, 2),
    smoothFPS: decimal(clock.smoothFps, 2),
    frameNum,
    frameTimeMs: ms(latest.total),
    ...(withPhases && {
      msgMs: ms(latest.messages),
      onFrameMs: ms(latest.logic),
      renderMs: ms(latest.render),
      presentMs: ms(latest.present),
      sleepMs: ms(latest.sleep),
    }),
    historyCount: count > 0 ? history.length : undefined,
  });
  if (!withPhases) return [...head, ...history.map((frame) => `FRAME_MS: ${ms(frame.total)}`)];
  const blocks = history.flatMap((frame, index) => [
    ...itemLines("Frame", frameNum - history.length + 1 + index, {
      MSG: ms(frame.messages),
      ONFRAME: ms(frame.logic),
      RENDER: ms(frame.render),
      PRESENT: ms(frame.present),
      SLEEP: ms(frame.sleep),
      Total: ms(frame.total),
    }),
    "",
  ]);
  return [...head, ...blocks];
}
