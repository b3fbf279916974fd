import type { GeneratedPart } from "../../layout/index.ts";
import type { Point, Sides, Size } from "../../layout/shapes.ts";

/** How much of a widget's signalling is switched on. */
export const SIGNAL_LEVELS = ["none", "major", "all"] as const;
type SignalLevel = (typeof SIGNAL_LEVELS)[number];

/** The fields that every class of the real engine has. Its class, its template and what is written to it decide them. */
export interface Traits {
  /** The name that the widget asks for, which the registry may not grant. */
  name: string;
  caption: string;
  hint: string;
  visible: boolean;
  enabled: boolean;
  order: number;
  opaque: boolean;
  canHaveFocus: boolean;
  parentClip: boolean;
  clipChildren: boolean;
  signals: SignalLevel;
  scale: number;
  pivot: Point;
  /** The share of a change in the parent's size that each edge follows. */
  anchors: Sides;
  /** The colour of its text, written as the real engine does: `$AARRGGBB`. */
  color: string;
  styleInfo: string;
}

export const ELEMENT_TRAITS: Readonly<Traits> = {
  name: "",
  caption: "",
  hint: "",
  visible: true,
  enabled: true,
  order: 0,
  opaque: true,
  canHaveFocus: false,
  parentClip: true,
  clipChildren: true,
  signals: "none",
  scale: 1,
  pivot: { x: 0, y: 0 },
  anchors: { left: 0, top: 0, right: 0, bottom: 0 },
  color: "",
  styleInfo: "",
};

/** A position and a size that were written outright. They make the element absolute. */
export interface Placement {
  readonly geometry: Point & Size;
  /** The parent's client size that its anchors count from. The first layout after the write sets it. */
  parentClient?: Size;
}

/** Everything that `cmd`, a signal, a drag or the script has laid over a widget's template. */
export interface Written {
  readonly traits: Partial<Traits>;
  /** Style declarations, by property. */
  readonly style: Readonly<Record<string, string | number>>;
  readonly placement?: Placement;
  readonly src?: string;
  /** The children that `Create` has added. */
  readonly created?: GeneratedPart[];
}
