import type { Edges } from "../../layout/shapes.ts";
import { heightOf, intersection, widthOf } from "../../layout/shapes.ts";
import type { Picture } from "../../render/raster.ts";
import type { Services } from "../base/services.ts";
import type { SceneStack } from "../scenes/scene-stack.ts";
import { Brush, solid } from "../ui/brush.ts";
import type { Widget } from "../ui/widget.ts";
import { clientBox, scrolledWithin, snapped } from "../ui/widget-geometry.ts";

const BLACK = 0x000000;

/** Draws what fills `displayRect`: the active scenes, from the bottom up. */
export function paintWindow(scenes: SceneStack, { adapters, dialect }: Services): Picture {
  const brush = new Brush(adapters.font);
  const { surface } = scenes.window;
  const { canvas, canvasRect, displayRect } = surface;
  for (const scene of scenes.onShow()) {
    brush.fade = scene.opacity;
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
    blendsEnlarged: dialect.blendsEnlarged,
  };
}

function paintWidget(brush: Brush, widget: Widget, scrolled: number, inherited: Edges, canvas: Edges): void {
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
  // A box that lies wholly above or below its clip can show none of its children.
  if (childClip.bottom < childClip.top && !widget.holdsUnclipped) return;
  for (const child of widget.stacked) {
    paintWidget(brush, child, scrolledWithin(widget, child, scrolled), childClip, canvas);
  }
}
