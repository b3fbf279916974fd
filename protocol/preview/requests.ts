export const MAX_LINE_BYTES = 64 * 1024 * 1024;
export const LINE_TOO_LONG = "the request line is over the limit of 64 MB";

export const DIRECTIONS = ["up", "down", "left", "right"] as const;
export const KEY_NAMES = ["tab", "backtab", ...DIRECTIONS, "enter", "space", "escape", "backspace"] as const;
export type KeyName = (typeof KEY_NAMES)[number];
export const PAD_BUTTONS = ["a", "b", "enter", ...DIRECTIONS] as const;
export type PadButton = (typeof PAD_BUTTONS)[number];
/** The pseudo-classes that `hold` can force. */
export const HOLDABLE = ["hover", "active", "focus", "focus-visible", "checked", "disabled"] as const;

export interface RequestDescription {
  /** How many arguments it must have. With fewer, the `fail` repeats `usage`. */
  readonly needs: number;
  readonly usage: string;
  readonly summary: string;
}

const takes = (needs: number, usage: string, summary: string): RequestDescription => ({ needs, usage, summary });

/** The requests of protocol version 1, in the order of the manual. */
export const REQUESTS = {
  hello: takes(0, "", "Answers with the protocol's version, the font folder and the locale"),
  font: takes(1, "<dir>", "Measures text with the folder's `font.json`, read from the disk"),
  viewport: takes(2, "<w> <h> [<scale>]", "Sets the frame's size in screen pixels; the scale defaults to `h / 1080`"),
  locale: takes(1, "<po path>", 'Reads a gettext file at once and translates with it; `""` or `en` is English'),
  file: takes(2, "<path> <text>", "Stands in for a file on the disk, for imports and `locale`"),
  atlas: takes(
    4,
    "<prefix> <name> <cols> <rows> [<names as a JSON list>]",
    'Makes `src="prefix:cell"` a cell of a grid of pictures',
  ),
  image: takes(3, "<path> <w> <h>", "Gives a picture its natural size, for `object-fit`"),
  quit: takes(0, "", "Ends the process after `ok`"),
  load: takes(3, "<Name> <xml> <lss> [<xml path> [<lss path>]]", "Registers a class, or replaces it in place"),
  model: takes(2, "<Name> <json object>", "Replaces the names that a class's template reads"),
  calls: takes(2, "<Name> <json object>", "Replaces the table that a class's functions are answered from"),
  show: takes(1, "<Name>", "Names the class that frames show"),
  native: takes(1, "<tag> [<w> <h>]", "Makes a tag an element that the game draws itself"),
  reset: takes(0, "", "Forgets what the shown class's actions have `set`, and every `hold`"),
  input: takes(1, "pointer, wheel, key, text, pad or shift", "Gives the next frame its [input](#input)"),
  frame: takes(0, "[<t>]", "Sets the clock, which may go backwards, and answers with the draw lines and the events"),
  tree: takes(0, "", "Lists the elements of the last frame"),
  box: takes(1, "<id or key>", "Gives an element's box and its computed style"),
  rules: takes(1, "<id or key>", "Lists the rules that match an element, in the order they apply, then its `style`"),
  hold: takes(
    2,
    `<id or key> <${HOLDABLE.join("|")}>, "" to let go`,
    'Forces a pseudo-class, for matching only; `""` lets go',
  ),
};

export type RequestName = keyof typeof REQUESTS;
