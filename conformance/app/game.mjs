// The conformance app's own code: it reports what the game heard, which no built-in command can tell.

export default function conformanceApp(game) {
  reportSceneEvents(game);
  reportSignals(game);
  reportThrottle(game);
  addPostponingCommands(game);
}

/** An answer that lists what was heard since the last one. */
const drain = (heard, key) =>
  heard
    .splice(0)
    .map((text) => `${key}: ${text}\n`)
    .join("");

function reportSceneEvents(game) {
  const heard = [];
  game.scene("Menu").handle({
    onKeyDown: ({ code, scancode, modifiers }) => heard.push(`keyDown ${code} ${scancode} ${modifiers}`),
    onKeyUp: ({ code, scancode, modifiers }) => heard.push(`keyUp ${code} ${scancode} ${modifiers}`),
    onMouseMove: ({ x, y }) => heard.push(`move ${x},${y}`),
    onMouseBtn: ({ button, down }) => heard.push(`${down ? "down" : "up"} ${button}`),
    onMouseWheel: ({ delta }) => heard.push(`wheel ${delta}`),
  });
  game.registerCommand("app.events", () => drain(heard, "EVENT"));
}

function reportSignals(game) {
  const heard = [];
  const paths = [
    "MOUSE\\BTNDOWN",
    "MOUSE\\BTNUP",
    "MOUSE\\SCROLL",
    "KBD\\KEYDOWN",
    "KBD\\KEYUP",
    "KBD\\UNICHAR",
    "TEST",
  ];
  for (const path of paths) game.onSignal(path, (signal) => heard.push(`${signal.path.toUpperCase()} ${signal.tag}`));
  game.registerCommand("app.signals", () => drain(heard, "SIGNAL"));
}

/** Polls the Up key in every frame, as a driving game would. */
function reportThrottle(game) {
  const menu = game.scene("Menu");
  const seen = { framesDown: 0, pressed: 0, released: 0, heldMs: 0 };
  let pressedAt = 0;
  menu.handle({
    onFrame() {
      if (menu.isKeyDown("Up")) seen.framesDown++;
      if (menu.isKeyPressed("Up")) {
        seen.pressed++;
        pressedAt = game.now;
      }
      if (menu.isKeyReleased("Up")) {
        seen.released++;
        seen.heldMs = Math.round(game.now - pressedAt);
      }
    },
  });
  game.registerCommand("app.throttle", () => seen);
}

function addPostponingCommands(game) {
  game.registerCommand("app.echo", ({ attempt, serial, param }) => {
    if (attempt < Number(param("POLLS"))) return param("ORDERED") === "yes" ? game.PENDING_ORDERED : game.PENDING;
    if (param("FAIL")) throw new Error(param("FAIL"));
    return { text: param("TEXT"), attempt, serial };
  });

  let open = false;
  game.registerCommand("app.gate", () => (open ? undefined : game.PENDING));
  game.registerCommand("app.open", () => {
    open = true;
  });
}
