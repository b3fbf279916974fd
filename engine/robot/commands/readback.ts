import type { Edges } from "../../../layout/shapes.ts";
import { contains, heightOf, intersection, rectAt, widthOf } from "../../../layout/shapes.ts";
import { Refusal } from "../../../protocol/refusal.ts";
import { fieldLines } from "../../../protocol/robot/write-answers.ts";
import { areaText, type Space } from "../../surface/geometry.ts";
import type { Surface } from "../../surface/surface.ts";
import {
  type Body,
  type CommandContext,
  type CommandHandler,
  type CommandHandlers,
  postponeUntil,
} from "../command.ts";
import type { Params } from "../params.ts";

/** Runs `read` once the frame on show has the window's present size. */
function whenPresented(read: (context: CommandContext, params: Params) => Body): CommandHandler {
  return (context, { params }) => {
    const ready = () => context.game.main.isPresented;
    return ready() ? read(context, params) : postponeUntil(ready, () => read(context, params));
  };
}

const isEmpty = (rect: Edges) => widthOf(rect) <= 0 || heightOf(rect) <= 0;

/** The client pixels that a screenshot asks for. */
function pixelRegion(surface: Surface, space: Space, params: Params): Edges {
  const bounds = space === "client" ? surface.displayRect : surface.canvasRect;
  const [x, y] = [params.integer("X", bounds.left), params.integer("Y", bounds.top)];
  const [width, height] = [params.integer("W"), params.integer("H")];
  const region = rectAt(x, y, width > 0 ? width : bounds.right - x, height > 0 ? height : bounds.bottom - y);
  if (isEmpty(region) || areaText(intersection(region, bounds)) !== areaText(region)) {
    throw new Refusal(`region ${areaText(region)} is outside the picture ${areaText(bounds)}`);
  }
  if (space === "client") return region;
  const start = surface.toPixel({ x, y });
  const end = surface.toPixel({ x: region.right, y: region.bottom });
  const pixels = intersection({ left: start.x, top: start.y, right: end.x, bottom: end.y }, surface.displayRect);
  if (isEmpty(pixels)) throw new Refusal("region maps to an empty pixel rect");
  return pixels;
}

function screenshot({ game: { main }, adapters }: CommandContext, params: Params): Body {
  const space = params.space();
  const pixels = pixelRegion(main.surface, space, params);
  const { left, top } = main.surface.displayRect;
  const [width, height] = [widthOf(pixels), heightOf(pixels)];
  const file = params.text("FILE") || "screenshot.png";
  const area = { x: pixels.left - left, y: pixels.top - top, w: width, h: height };
  adapters.files.write(file, adapters.raster.png(main.presentedPicture(), area));
  return fieldLines({ file, width, height, space, pixelRect: areaText(pixels) });
}

function pixel({ game: { main }, adapters, dialect }: CommandContext, params: Params): Body {
  const space = params.space();
  const { surface } = main;
  const point = { x: params.integer("X"), y: params.integer("Y") };
  if (space === "canvas" && !contains(surface.canvasRect, point)) throw new Refusal("point is outside the canvas");
  const { x, y } = space === "canvas" ? surface.toPixel(point) : point;
  if (!contains(surface.displayRect, { x, y })) throw new Refusal("point is outside the picture");
  const argb = adapters.raster.pixel(
    main.presentedPicture(),
    x - surface.displayRect.left,
    y - surface.displayRect.top,
  );
  const color = argb.toString(16).toUpperCase().padStart(dialect.colorDigits, "0");
  return fieldLines({ ...point, space, pixel: `${x},${y}`, color });
}

export const READBACK_COMMANDS = {
  screenshot: whenPresented(screenshot),
  pixel: whenPresented(pixel),
} satisfies CommandHandlers;
