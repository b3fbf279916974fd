import { DRAW_LINES, EVENT_LINES, OTHER_LINES } from "../../../conformance/suite/preview/line-forms.ts";

const words = (text) => text.split(" ");

/** For each kind of term, its terms and how a case's text shows one. */
export const PREVIEW_CONTENTS = {
  terms: {
    Requests: [
      [
        ...words(
          "hello font viewport locale load model calls show native atlas image file frame tree box rules reset quit",
        ),
        ...words("pointer wheel text shift").map((kind) => `input ${kind}`),
        ...words("tab backtab up down left right enter space escape backspace 65").map((key) => `input key ${key}`),
        ...words("a b up down left right enter").map((button) => `input pad ${button}`),
      ],
      (term) => `^> ${term}\\b.*\\n(?!<[=*]? fail)`,
    ],
    "Reply lines": [Object.keys({ ...DRAW_LINES, ...EVENT_LINES, ...OTHER_LINES }), (term) => `^<[:=*] ${term}( |$)`],
  },
};

const POINT = "X Y SPACE WINDOW WAIT";
const PARAMETERS = {
  windows: "",
  "window.move": "WINDOW X Y W H",
  "window.resize": "WINDOW W H X Y",
  fps: "N METRICS",
  scenes: "ACTIVE_ONLY",
  resources: "",
  "ui.tree": "SCENE DEPTH",
  "ui.element": "NAME HIERARCHY",
  "ui.hittest": "X Y",
  cmd: "TEXT",
  signal: "EVENT TAG",
  screenshot: "FILE SPACE X Y W H",
  pixel: "SPACE X Y",
  "input.mode": "MODE WINDOW WAIT",
  "input.reset": "WINDOW WAIT",
  "input.state": "WINDOW",
  "input.wait": "WINDOW",
  "mouse.move": POINT,
  "mouse.down": `BUTTON ${POINT}`,
  "mouse.up": `BUTTON ${POINT}`,
  "mouse.click": `BUTTON ${POINT}`,
  "mouse.wheel": `DELTA ${POINT}`,
  "key.down": "KEY SCAN WINDOW WAIT",
  "key.up": "KEY SCAN WINDOW WAIT",
  "key.tap": "KEY SCAN MODS HOLD WINDOW WAIT",
  "key.type": "TEXT WINDOW WAIT",
};

export const ROBOT_CONTENTS = {
  terms: {
    "Commands and parameters": [
      Object.entries(PARAMETERS).flatMap(([command, names]) => [
        command,
        ...words(names).flatMap((name) => (name ? `${command} ${name}` : [])),
      ]),
      (term) => {
        const [command, name] = words(term);
        return `^[>+] ${command}${name ? `(?= ).* ${name}=` : "\\b"}.*\\n(?!<= ERROR)`;
      },
    ],
    Errors: [
      [
        ...words("MODE SPACE BUTTON DELTA KEY SCAN MODS HOLD TEXT WAIT"),
        "X and Y",
        "window not found",
        "virtual input is off",
        "button is already down",
        "button is not down",
        "key is already down",
        "key is not down",
        "window closed before the input was applied",
      ],
      (term) => `^<= ERROR .*${term}`,
    ],
  },
};
