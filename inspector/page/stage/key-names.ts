/** A browser's `code` and the engine's `KEY`, where the two differ by more than a prefix. */
const RENAMED = new Map(
  Object.entries({
    ShiftLeft: "LShift",
    ShiftRight: "RShift",
    ControlLeft: "LCtrl",
    ControlRight: "RCtrl",
    AltLeft: "LAlt",
    AltRight: "RAlt",
    MetaLeft: "LWin",
    MetaRight: "RWin",
    ContextMenu: "Menu",
    Backquote: "Tilde",
    BracketLeft: "BracketL",
    BracketRight: "BracketR",
    NumpadAdd: "Num+",
    NumpadSubtract: "Num-",
    NumpadMultiply: "Num*",
    NumpadDivide: "Num/",
    NumpadDecimal: "Num.",
    NumpadEnter: "Enter",
  }),
);

const SAME = new Set(
  `Enter Escape Space Tab Backspace Insert Delete Home End PageUp PageDown Pause CapsLock PrintScreen
   Semicolon Equal Comma Minus Period Slash Backslash Quote F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`.split(/\s+/),
);

/** The engine's name for the key at a position; undefined if it has none. */
export function keyAt(code: string): string | undefined {
  if (SAME.has(code)) return code;
  if (/^Numpad\d$/.test(code)) return code.replace("pad", "");
  return RENAMED.get(code) ?? /^(?:Key|Digit|Arrow)(.+)$/.exec(code)?.[1];
}
