import { MAX_SCANCODE } from "../../protocol/robot/commands.ts";

export interface Key {
  /** How answers name it: `LShift`, `A`, `Scan100`. */
  readonly name: string;
  /** The engine's `TKey`, which is the Windows virtual-key code; 0 for a position with no key. */
  readonly code: number;
  /** Its position, as a USB HID usage. */
  readonly scancode: number;
}

export const Modifier = { shift: 1, ctrl: 2, alt: 4, win: 8 } as const;

const from = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index);
const numbered = (prefix: string, count: number) => from(1, count).map((number) => prefix + number);

/** Runs of neighbouring positions: the first scancode, each key's names (the answer's first), and their codes. */
const RUNS: readonly [number, readonly string[], readonly number[]][] = [
  [4, [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"], from(65, 26)],
  [30, [..."1234567890"].map((digit) => `${digit} D${digit}`), [...from(49, 9), 48]],
  [40, ["Enter", "Escape", "Backspace", "Tab", "Space"], [13, 27, 8, 9, 32]],
  [45, ["- Minus", "= Equal", "[ BracketL", "] BracketR", "\\ Backslash"], [189, 187, 219, 221, 220]],
  [51, ["; Semicolon", "' Quote", "~ Tilde", ", Comma", ". Period", "/ Slash"], [186, 222, 192, 188, 190, 191]],
  [57, ["CapsLock", ...numbered("F", 12)], [20, ...from(112, 12)]],
  [70, ["PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp"], [44, 145, 19, 45, 36, 33]],
  [76, ["Delete", "End EndKey", "PageDown", "Right", "Left", "Down", "Up"], [46, 35, 34, 39, 37, 40, 38]],
  [83, ["NumLock", "Num/", "Num*", "Num-", "Num+"], [144, 111, 106, 109, 107]],
  [89, [...numbered("Num", 9), "Num0", "Num."], [...from(97, 9), 96, 110]],
  [101, ["Menu"], [93]],
  [127, ["VolumeMute", "VolumeUp", "VolumeDown"], [173, 175, 174]],
  [224, ["LCtrl", "LShift", "LAlt", "LWin", "RCtrl", "RShift", "RAlt", "RWin"], [162, 160, 164, 91, 163, 161, 165, 92]],
  [258, ["MediaNext", "MediaPrev", "MediaStop", "MediaPlayPause"], from(176, 4)],
  [270, ["BrowserBack", "BrowserForward"], [166, 167]],
];

/** The keys that have no name for `KEY`, so that only `SCAN` can press them. */
const UNNAMED: readonly Key[] = [
  { name: "NumEnter", code: 13, scancode: 88 },
  { name: "VolumeMute", code: 173, scancode: 262 },
];

/** Every key that `KEY` can name, with the spellings it accepts. */
export const NAMED_KEYS: readonly (Key & { readonly spellings: readonly string[] })[] = RUNS.flatMap(
  ([first, entries, codes]) =>
    entries.map((entry, index) => {
      const spellings = entry.split(" ");
      return { name: spellings[0] ?? entry, code: codes[index] ?? 0, scancode: first + index, spellings };
    }),
);

const BY_NAME = new Map(NAMED_KEYS.flatMap((key) => key.spellings.map((name) => [name.toLowerCase(), key])));
const BY_SCANCODE = new Map([...NAMED_KEYS, ...UNNAMED].map((key) => [key.scancode, key]));
const BY_CODE = new Map(NAMED_KEYS.map((key) => [key.code, key]));

/** From scancode 224 on, the modifiers come in this order, left then right. */
const FIRST_MODIFIER = 224;
const MODIFIER_ORDER = [Modifier.ctrl, Modifier.shift, Modifier.alt, Modifier.win];

export function keyNamed(name: string): Key | undefined {
  return BY_NAME.get(name.toLowerCase());
}

const KEYPAD_OPERATORS = new Map(
  Object.entries({ nummul: "Num*", numadd: "Num+", numsub: "Num-", numdot: "Num.", numdiv: "Num/" }),
);

/** The key for one of the names that only newer engines accept, such as `NumAdd`. */
export function keypadOperatorNamed(name: string): Key | undefined {
  return keyNamed(KEYPAD_OPERATORS.get(name.toLowerCase()) ?? "");
}

export function keyAt(scancode: number): Key {
  return BY_SCANCODE.get(scancode) ?? { name: `Scan${scancode}`, code: 0, scancode };
}

/** The bit that holding a key sets; 0 for an ordinary key. */
export function modifierOf({ scancode }: Key): number {
  const index = scancode - FIRST_MODIFIER;
  return index >= 0 && index < 8 ? (MODIFIER_ORDER[index % 4] ?? 0) : 0;
}

/** Finds a modifier by a name such as `ctrl`, `lctrl` or `rctrl`. A name with no side means the left key. */
export function modifierNamed(name: string): Key | undefined {
  const key = keyNamed(`l${name}`) ?? keyNamed(name);
  return key && modifierOf(key) ? key : undefined;
}

export function keyTag({ code, scancode }: Key): number {
  return code + scancode * 0x10000;
}

/** The key in the tag of a `KBD` signal. A sender may leave out either half. */
export function keyOfTag(tag: number): Key {
  const [code, scancode] = [tag & 0xffff, tag >>> 16];
  if (scancode === 0) return BY_CODE.get(code) ?? { name: `Key${code}`, code, scancode };
  const key = keyAt(scancode & MAX_SCANCODE);
  return code === 0 || code === key.code ? key : { ...key, code };
}

/** What a key means, wherever it sits: `Enter` for both Enter keys. */
export function meaningOf(key: Key): string {
  return BY_CODE.get(key.code)?.name ?? key.name;
}
