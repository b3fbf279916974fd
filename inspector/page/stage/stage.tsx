import type { ComponentChildren, RefObject } from "preact";
import { useState } from "preact/hooks";
import type { WindowSummary } from "../../api.ts";
import { Icon } from "../icon.tsx";
import { short } from "../numbers.ts";
import { Tabs } from "../tabs.tsx";

interface StageProps {
  readonly windows: readonly WindowSummary[];
  readonly window: WindowSummary | undefined;
  readonly onWindow: (name: string) => void;
  readonly canvas: RefObject<HTMLCanvasElement | null>;
  readonly picking: boolean;
  /** Undefined if the window cannot be played: it is in the past, or not our own engine's. */
  readonly onPicking: ((picking: boolean) => void) | undefined;
  readonly notices: ComponentChildren;
  /** The picture, or why there is none. */
  readonly children: ComponentChildren;
}

export function Stage({ windows, window, onWindow, canvas, picking, onPicking, notices, children }: StageProps) {
  const isMinimized = (name: string) => windows.some((each) => each.name === name && each.minimized);

  const [isFullSize, setFullSize] = useState(false);

  function save(): void {
    Object.assign(document.createElement("a"), {
      href: canvas.current?.toDataURL(),
      download: `${window?.name}.png`,
    }).click();
  }

  return (
    <section class="pane stage" aria-label="Picture">
      <div class="bar">
        <Tabs
          label="Windows"
          names={windows.map(({ name }) => name)}
          current={window?.name}
          onChoose={onWindow}
          badge={(name) => isMinimized(name) && <span class="chip warning">minimized</span>}
        />
        {window && onPicking && (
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
          <button
            type="button"
            title="Show the picture at its full size"
            aria-pressed={isFullSize}
            onClick={() => setFullSize(!isFullSize)}
          >
            1:1
          </button>
        )}
        {window && (
          <button type="button" title="Save the picture" onClick={save}>
            <Icon name="save" />
            PNG
          </button>
        )}
      </div>
      {notices}
      <div class={isFullSize ? "backdrop full-size" : "backdrop"}>{children}</div>
      {window && <InputStrip window={window} picking={picking} />}
    </section>
  );
}

function noteOn({ mode, minimized }: WindowSummary, picking: boolean): string {
  if (minimized) return "The window is minimized, so the game draws nothing";
  if (picking) return "Click the picture to pick an element";
  return mode === "virtual" ? "The robot has this window; your input is ignored" : "Your mouse and keys play the game";
}

function InputStrip({ window, picking }: { window: WindowSummary; picking: boolean }) {
  const { mode, pointer, buttons, keys, width, height } = window;
  return (
    <div class="strip">
      <span class={mode === "virtual" ? "chip warning" : "chip"}>{mode} input</span>
      <span class="note">{noteOn(window, picking)}</span>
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
