import { solid } from "./brush.ts";

/** The colours of what widgets draw for themselves. They go with the default sheet. */
export const PALETTE = {
  accent: solid(0xd9a54a),
  selection: solid(0x3d6fb4),
  hover: solid(0xffffff, 0.08),
  field: solid(0x161a21),
  edge: solid(0x6b7482),
  track: solid(0x000000, 0.35),
  slider: solid(0x8d97a6),
  hintPaper: solid(0xfff6d5),
  hintText: solid(0x20242b),
};
