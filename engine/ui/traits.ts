import type { GeneratedPart } from "../../layout/index.ts";
import type { Point, Size } from "../../layout/shapes.ts";
import type { Rect } from "../surface/geometry.ts";

/** How much of a widget's signalling is switched on. */
export const SIGNAL_LEVELS = ["none", "major", "all"] as const;
type SignalLevel = (typeof SIGNAL_LEVELS)[number];

/** What `cmd`, a signal, a drag or the script can lay over a blueprint. */
export interface Traits {
  /** The name it asks for, which the registry may not grant. */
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
  /** Fractions, although it has the shape of a rectangle. */
  anchors: Rect;
  /** As the engine writes it: `$AARRGGBB`. */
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

/** Geometry that was written outright. The element is then absolute, and follows its anchors from `parentClient`. */
export interface Placement {
  readonly position: Point;
  readonly size: Size;
  readonly parentClient: Size;
}

/** Everything that has been laid over a widget's template. */
export interface Written {
  traits: Partial<Traits>;
  placement?: Placement;
  /** Style declarations, by property. */
  style: Map<string, string | number>;
  src?: string;
  /** The children that `Create` has added. */
  created: GeneratedPart[];
}
