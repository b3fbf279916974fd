import type { Size } from "../../layout/shapes.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";

/** The scenes that a real game has unless it opts out, in the order in which it creates them. */
export const STOCK_NAMES = ["loading", "message", "console"] as const;
export type StockName = (typeof STOCK_NAMES)[number];

export const MESSAGE_SCENE = "MessageScene";
export const CONSOLE_SCENE = "CONSOLE";
export const CONSOLE_INPUT = "Console\\Input";

export const NO_MESSAGE_BOX = 'the game has no message box; give its main window "stock": ["message"] in app.json';

/** What only a stock scene has. */
export interface StockTraits {
  /** The scene's template, which is in no file. */
  readonly template?: string;
  readonly showMs?: number;
  readonly hideMs?: number;
  /** The scene takes the keys only while this element has the focus. */
  readonly keysNeedFocusOn?: string;
}

const messageButton = (name: string, offset: string, attributes: string, caption: string) =>
  `<button id="Message\\${name}" position="absolute" left="calc(50% ${offset}px)" top="calc(100% - 35px)" pivot="0.5,0.5"
           width="90" height="35" ${attributes}>${caption}</button>`;

const MESSAGE_TEMPLATE = `<div>
  <stock-text id="Message\\Wnd" position="absolute" left="50%" top="50%" pivot="0.5,0.5" width="{stockBox.width}"
              height="{stockBox.height}" background="#2a2f37" outline="2px solid #3f4b5e" outline-offset="-2"
              heading="{stockBox.title}" lines="{stockBox.lines}">
    ${messageButton("OK", "+ 0", 'hotkey="Enter" hidden="{!stockBox.hasOk}"', "Ok")}
    ${messageButton("YES", "- 70", 'hotkey="Enter" hidden="{!stockBox.hasChoice}"', "{stockBox.yes}")}
    ${messageButton("NO", "+ 70", 'hotkey="Escape" hidden="{!stockBox.hasChoice}"', "{stockBox.no}")}
  </stock-text>
</div>`;

const FIRST_BOX = { width: 400, height: 200, title: "", lines: "", hasOk: true, hasChoice: true, yes: "Yes", no: "No" };

const consoleTemplate = (height: number) => `<div font-size="12">
  <window id="ConsoleWnd" caption="Console" resizable resize-min="120,160" position="absolute" left="10" top="10"
          width="490" height="${height + 25}" border-top="20px">
    <div id="ConsoleFilter" position="absolute" left="calc(100% - 24px)" top="4" pivot="1,0" width="160" height="22"
         z-index="1000">
      <toggle id="ConsoleTimeBtn" position="absolute" left="0" top="0" width="38" height="22">Time</toggle>
      <select id="ConsoleSeverity" position="absolute" left="42" top="0" width="116" height="22" value="Normal">
        ${["Debug", "Info", "Normal", "Warn", "Error", "Fatal"].map((level) => `<option>${level}</option>`).join("")}
      </select>
    </div>
    <stock-text id="ConsoleMain" engine-class="TUIImage" pointer-events="none" position="absolute" left="0" top="0"
                right="18" bottom="18" background="#161a21" log lines="{stockLog}"/>
    <input id="${CONSOLE_INPUT}" type="text" takes-enter position="absolute" left="0" right="20" top="100%" pivot="0,1"
           height="18"/>
    <button id="Console\\Enter" position="absolute" left="100%" top="100%" pivot="1,1" width="20" height="18">&gt;</button>
    <scrollbar id="Console\\Scroll" vertical position="absolute" left="100%" top="0" bottom="19" pivot="1,0" width="18"/>
  </window>
</div>`;

/** A stock scene's entry, as `app.json` would have it. The console's height follows the canvas at the start. */
export function stockScene(name: StockName, canvas: Size) {
  const common = {
    status: "frozen",
    frequency: 0,
    fullscreen: false,
    modal: false,
    keyboard: true,
    model: {},
  } as const;
  if (name === "loading") {
    const stock: StockTraits = {};
    return {
      ...common,
      name: "TLoadingScene",
      class: "TLoadingScene",
      ui: false as const,
      zOrder: -1,
      fullscreen: true,
      stock,
    };
  }
  if (name === "message") {
    const stock: StockTraits = { template: MESSAGE_TEMPLATE, showMs: 200, hideMs: 150 };
    const own = { zOrder: 100, frequency: 20, modal: true, model: { stockBox: FIRST_BOX } };
    return { ...common, ...own, name: MESSAGE_SCENE, class: "TMessageScene", ui: "stock:message", stock };
  }
  const stock: StockTraits = {
    template: consoleTemplate(roundToEven(0.7 * canvas.height)),
    keysNeedFocusOn: CONSOLE_INPUT,
  };
  const own = { zOrder: 0xff0000, frequency: 12, model: { stockLog: "" } };
  return { ...common, ...own, name: CONSOLE_SCENE, class: "TConsoleScene", ui: "stock:console", stock };
}
