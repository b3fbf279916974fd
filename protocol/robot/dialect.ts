import { changed, type DialectName, type DialectOf, differ, sideOf } from "../dialect-table.ts";

/** Every way in which the real engine departs from its protocol document, or has changed since. */
export const DIFFERENCES = {
  byteOrderMark: differ("`robot_out.txt` starts with", ["", "no BOM"], ["\uFEFF", "a UTF-8 BOM"]),
  staleAfterMs: differ("Start-up deletes a `robot_in.txt` older than", [250, "250 ms"], [3000, "3 s"]),
  refusesMissingCommand: differ("An `ID` with no `CMD` is", [true, "an error"], [false, "dropped without an answer"]),
  readsNumbersLoosely: differ(
    "A number that is no integer is",
    [false, "an error"],
    [true, "read loosely: `12px` is 12 and `1.5` is 15"],
  ),
  rechecksEveryFrame: differ(
    "A postponed built-in request is checked",
    [true, "in every frame"],
    [false, "at each poll"],
  ),
  sizeFields: differ(
    "`window.move` and `window.resize` answer with",
    [{ client: "window", canvas: "render" }, "`windowWidth`, `windowHeight`, `renderWidth`, `renderHeight`"],
    [{ client: "client", canvas: "canvas" }, "`clientWidth`, `clientHeight`, `canvasWidth`, `canvasHeight`"],
  ),
  padsMilliseconds: differ(
    "Milliseconds in `fps` have",
    [true, "two decimals: `16.50`"],
    [false, "no trailing zeros: `16.5`"],
  ),
  emptyActiveOnlyCounts: differ("An empty `ACTIVE_ONLY`", [true, "filters"], [false, "counts as absent"]),
  treeIndent: differ<(depth: number) => number>(
    "`ui.tree` is indented by",
    [(depth) => 2 * depth, "two spaces a level"],
    [(depth) => 2 * Math.ceil(depth / 2), "0, 2, 2, 4, 4, 6… spaces"],
  ),
  negatesClipFields: differ(
    "`ui.element` reports clipping as",
    [false, "`parentClip`, `clipChildren`"],
    [true, "`noParentClip`, `dontClipChildren`, with the opposite sense"],
  ),
  printsFont: differ(
    "`font` in `ui.element` is",
    [true, "the font size in pixels, after `color`"],
    [false, "not printed"],
  ),
  reportsFailedCmd: differ("A `cmd` that fails gets", [true, "an error that says why"], [false, "`STATUS: OK`"]),
  colorDigits: differ("`color` in `pixel` has", [8, "eight hex digits"], [1, "no leading zeros"]),
  sortsHeldKeys: differ(
    "`keys` are listed",
    [false, "as they went down: `LCtrl,S`"],
    [true, "by ascending scancode: `S,LCtrl`"],
  ),
  reportsLatestFrame: differ(
    "In virtual mode, `frame` is",
    [false, "the frame of the last applied operation"],
    [true, "the latest frame"],
  ),
  publishesAfterLogic: differ(
    "The input state shows a key's change of focus",
    [true, "in the same frame"],
    [false, "one frame later"],
  ),
  clickGuardMs: differ("A second click on a button within 50 ms", [-1, "counts"], [50, "is dropped"]),
  listsWindowState: changed("The last line of `windows` is", [false, "`displayRect`"], [true, "`state`"]),
  clickSelectsText: changed(
    "A click that focuses an edit box",
    [false, "places the caret"],
    [true, "selects its text, so typing replaces it"],
  ),
  editBoxCaptures: changed(
    "A drag that leaves an edit box",
    [false, "stops selecting"],
    [true, "goes on selecting, and scrolls the text"],
  ),
  completionMustContinue: changed(
    "Enter takes an edit box's `completion`",
    [false, "if it differs from the text"],
    [true, "if it continues the text at the caret"],
  ),
  sceneHotKeysAreExact: changed("A scene's hot key with further modifiers", [false, "fires"], [true, "does not fire"]),
  keepsEngineKeys: changed(
    "F12, PrintScreen, Alt+F11 and Alt+Enter",
    [false, "also reach the UI and the scenes"],
    [true, "reach only the engine"],
  ),
  namesKeypadOperators: changed(
    "The keys `NumMul`, `NumAdd`, `NumSub`, `NumDot` and `NumDiv` are",
    [false, "refused"],
    [true, "accepted"],
  ),
  comboPopUp: changed(
    "A combo box's open list is",
    [{ class: "TUIFrame", staysInside: false }, "a `TUIFrame`, which may leave the canvas"],
    [{ class: "TUIComboPopup", staysInside: true }, "a `TUIComboPopup` with `order` 65536, on the canvas"],
  ),
  comboSilencesHints: changed("Opening a combo box", [false, "leaves hints alone"], [true, "removes `_hint`"]),
  windowFrame: changed(
    "A resizable `TUIWindow` is held by",
    [{ edge: 5, corner: 5, scales: false }, "edges and corners of 5 pixels"],
    [{ edge: 5, corner: 18, scales: true }, "edges of 5 and corners of 18, both scaled"],
  ),
  showWaitsForHide: changed("Showing a scene that is hiding", [false, "starts at once"], [true, "waits for the hide"]),
  blendsEnlarged: changed(
    "A picture enlarged a whole number of times",
    [false, "has square pixels"],
    [true, "blends each pixel into the next"],
  ),
  consoleDropsCharacter: changed("The first character after the console opens", [false, "is typed"], [true, "is lost"]),
};

export type Dialect = DialectOf<typeof DIFFERENCES>;

export function dialectNamed(name: DialectName): Dialect {
  return sideOf(DIFFERENCES, name);
}
