import type { State } from "../api.ts";
import { Icon } from "./icon.tsx";
import type { Act } from "./requests.ts";

interface HeaderProps {
  readonly state: State;
  readonly lost: boolean;
  readonly act: Act;
}

const TONES = { live: "good", paused: "warning", ended: "bad", offline: "bad" };

export function Header({ state, lost, act }: HeaderProps) {
  const { kind, title, clock, frame, timeMs } = state;
  const status = statusOf(state, lost);
  return (
    <header class="top">
      <h1>
        <img src="icon.svg" alt="" />
        Understudy
      </h1>
      <p class="subject">
        <b>{title}</b>
        <span class="chip">{kind === "engine" ? "Robot API" : "ui-preview"}</span>
        {kind === "engine" && <span class="chip">{clock} clock</span>}
      </p>
      <p class="clock">
        <span class={`status ${TONES[status]}`}>{status}</span>
        {frame !== null && (
          <span>
            frame <b data-testid="frame">{frame}</b>
          </span>
        )}
        <span>{(timeMs / 1000).toFixed(2)} s</span>
      </p>
      {kind === "engine" && <ClockButtons state={state} lost={lost} act={act} />}
    </header>
  );
}

function statusOf({ ended, paused, clock }: State, lost: boolean): keyof typeof TONES {
  if (lost) return "offline";
  if (ended) return "ended";
  return paused || clock === "manual" ? "paused" : "live";
}

function ClockButtons({ state: { paused, clock, ended }, lost, act }: HeaderProps) {
  async function step(frames: number): Promise<void> {
    if (!paused && clock === "real") await act("pause");
    await act("step", { frames });
  }

  const toggle = paused ? "resume" : "pause";
  return (
    <div class="buttons">
      {clock !== "manual" && (
        <button type="button" class="toggle-clock" disabled={lost || ended} onClick={() => act(toggle)}>
          <Icon name={toggle} />
          {paused ? "Resume" : "Pause"}
        </button>
      )}
      <button type="button" title="Run one frame" disabled={lost || ended} onClick={() => step(1)}>
        <Icon name="step" />
        Step
      </button>
      <button type="button" title="Run 60 frames" disabled={lost || ended} onClick={() => step(60)}>
        +1 s
      </button>
      <button type="button" title="Start the game again" disabled={lost} onClick={() => act("reset")}>
        <Icon name="reset" />
        Reset
      </button>
    </div>
  );
}
