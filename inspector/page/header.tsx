import type { InspectorState } from "../api.ts";
import { Icon } from "./icon.tsx";
import type { PageMode } from "./mode.ts";
import { counted } from "./numbers.ts";
import type { Act } from "./requests.ts";

interface HeaderProps {
  readonly state: InspectorState;
  readonly mode: PageMode;
  readonly act: Act;
}

const TONES = { live: "good", paused: "warning", ended: "bad", offline: "bad", trace: "info" };

export function Header({ state, mode, act }: HeaderProps) {
  const { kind, title, target, clock, frame, timeMs } = state;
  const status = statusOf(state, mode);
  return (
    <header class="top">
      <h1>
        <img src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} alt="" />
        Understudy
      </h1>
      <p class="subject">
        <b>{title}</b>
        <span class="chip">{kind === "engine" ? "Robot API" : "ui-preview"}</span>
        {target === null && kind === "engine" && <span class="chip">{clock} clock</span>}
        {target !== null && (
          <span class="chip info" title={target}>
            another {kind}, seen over the wire
          </span>
        )}
      </p>
      <p class="clock">
        <span class={`status ${TONES[status]}`}>{status}</span>
        {frame !== null && mode === "trace" && <span>{counted(frame, "frame")}</span>}
        {frame !== null && mode !== "trace" && (
          <span>
            frame <b data-testid="frame">{frame}</b>
          </span>
        )}
        {clock !== "target" && <span>{(timeMs / 1000).toFixed(2)} s</span>}
      </p>
      {kind === "engine" && mode !== "trace" && <ClockButtons state={state} mode={mode} act={act} />}
    </header>
  );
}

function statusOf({ ended, paused, clock }: InspectorState, mode: PageMode): keyof typeof TONES {
  if (mode === "trace" || mode === "offline") return mode;
  if (ended) return "ended";
  return paused || clock === "manual" ? "paused" : "live";
}

function ClockButtons({ state: { paused, clock, ended, target }, mode, act }: HeaderProps) {
  async function step(frames: number): Promise<void> {
    if (!paused && clock === "real") await act("pause");
    await act("step", { frames });
  }

  if (target !== null) return <p class="dim">Pause, Step, Reset and Play need Understudy's own engine</p>;
  const toggle = paused ? "resume" : "pause";
  const isGone = mode !== "live";
  return (
    <div class="buttons">
      {clock !== "manual" && (
        <button type="button" class="toggle-clock" disabled={isGone || ended} onClick={() => act(toggle)}>
          <Icon name={toggle} />
          {paused ? "Resume" : "Pause"}
        </button>
      )}
      <button type="button" title="Run one frame" disabled={isGone || ended} onClick={() => step(1)}>
        <Icon name="step" />
        Step
      </button>
      <button type="button" title="Run 60 frames" disabled={isGone || ended} onClick={() => step(60)}>
        +1 s
      </button>
      <button type="button" title="Start the game again" disabled={isGone} onClick={() => act("reset")}>
        <Icon name="reset" />
        Reset
      </button>
    </div>
  );
}
