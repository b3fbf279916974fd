import type { Size } from "../../layout/shapes.ts";
import type { Picture } from "../../render/raster.ts";
import { heightOf, intersection, type Rect, widthOf } from "../surface/geometry.ts";
import type { GameWindow } from "../window.ts";
import { Brush, solid } from "./brush.ts";
import type { Widget } from "./widget.ts";
import { clientBox, scrolledWithin, snapped } from "./widget-geometry.ts";

const BLACK = 0x000000;

export interface WindowPicture extends Picture {
  /** How many pixels are drawn before they are scaled to the picture's. */
  readonly renderSize: Size;
}

/** What fills `displayRect`: the active scenes, from the bottom up. */
export function paintWindow({ game, scenes, surface }: GameWindow): WindowPicture {
  const brush = new Brush(game.adapters.font);
  const { canvas, canvasRect, displayRect } = surface;
  for (const scene of scenes.onShow()) {
    brush.fade = scene.presence;
    brush.opacity = 1;
    brush.clipTo(canvasRect);
    if (scene.fullscreen) brush.fill(canvasRect, solid(BLACK));
    if (scene.root) paintWidget(brush, scene.root, 0, canvasRect, canvasRect);
  }
  const [width, height] = [widthOf(displayRect), heightOf(displayRect)];
  return {
    ops: brush.ops,
    width,
    height,
    scaleX: width / canvas.width,
    scaleY: height / canvas.height,
    background: BLACK,
    renderSize: surface.renderSize,
  };
}

function paintWidget(brush: Brush, widget: Widget, scrolled: number, inherited: Rect, canvas: Rect): void {
  const { traits, blueprint } = widget;
  if (!traits.visible) return;
  const clip = traits.parentClip ? inherited : canvas;
  const rect = snapped(blueprint.box, scrolled);
  if (rect.top <= clip.bottom && rect.bottom >= clip.top) {
    brush.clipTo(clip);
    brush.copy(widget.styleOps(), scrolled);
    brush.opacity = blueprint.opacity;
    brush.fontSize = blueprint.fontSize;
    widget.paint(brush, rect);
  }
  if (widget.children.length === 0) return;
  const childClip = traits.clipChildren ? intersection(clip, snapped(clientBox(widget), scrolled)) : clip;
  for (const child of widget.stacked) {
    paintWidget(brush, child, scrolledWithin(widget, child, scrolled), childClip, canvas);
  }
}
