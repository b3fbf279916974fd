import type { ComponentChildren } from "preact";
import type { State, WindowState } from "../../api.ts";
import { Icon } from "../icon.tsx";
import { short } from "../numbers.ts";
import { Tabs } from "../tabs.tsx";

interface StageProps {
  readonly state: State;
  readonly window: WindowState | undefined;
  readonly onWindow: (name: string) => void;
  readonly picking: boolean;
  readonly onPicking: (picking: boolean) => void;
  /** The picture. */
  readonly children: ComponentChildren;
}

export function Stage({ state, window, onWindow, picking, onPicking, children }: StageProps) {
  const names = state.windows.map(({ name }) => name);
  return (
    <section class="pane stage" aria-label="Picture">
      <div class="bar">
        <Tabs label="Windows" names={names} current={window?.name} onChoose={onWindow} />
        {window && state.kind === "engine" && (
          <div class="segments">
            <button
              type="button"
              title="Be the mouse and keyboard"
              aria-pressed={!picking}
              onClick={() => onPicking(false)}
            >
              <Icon name="play" />
              Play
            </button>
            <button
              type="button"
              title="Click an element to see it"
              aria-pressed={picking}
              onClick={() => onPicking(true)}
            >
              <Icon name="pick" />
              Pick
            </button>
          </div>
        )}
        {window && (
          <a
            class="button"
            href={`api/picture.png?${new URLSearchParams({ window: window.name })}`}
            download={`${window.name}.png`}
          >
            <Icon name="save" />
            PNG
          </a>
        )}
      </div>
      {state.mistakes.length > 0 && <Mistakes mistakes={state.mistakes} />}
      <div class="backdrop">{window ? children : <p class="empty">{whyEmpty(state)}</p>}</div>
      {window && <InputStrip window={window} />}
    </section>
  );
}

function whyEmpty({ kind }: State): string {
  return kind === "host" ? "No frame yet. The picture appears when the studio asks for one." : "The game has exited.";
}

function Mistakes({ mistakes }: Pick<State, "mistakes">) {
  return (
    <div class="mistakes" role="alert">
      <b>The edit was not loaded; this is the last good UI.</b>
      <pre>{mistakes.join("\n")}</pre>
    </div>
  );
}

const MODE_NOTES = {
  physical: "Your mouse and keys play the game",
  virtual: "The robot has this window; your input is ignored",
  studio: "Click the picture to pick an element",
};

function InputStrip({ window: { mode, pointer, buttons, keys, width, height } }: { window: WindowState }) {
  return (
    <div class="strip">
      <span class={mode === "virtual" ? "chip warning" : "chip"}>{mode} input</span>
      <span class="note">{MODE_NOTES[mode]}</span>
      {[...buttons.map((button) => `${button} button`), ...keys].map((held) => (
        <kbd key={held}>{held}</kbd>
      ))}
      {pointer && (
        <code>
          {short(pointer.x)}, {short(pointer.y)}
        </code>
      )}
      <code class="dim">
        {width} × {height}
      </code>
    </div>
  );
}
