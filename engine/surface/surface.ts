import type { Edges, Point, Size } from "../../layout/shapes.ts";
import { heightOf, rectAt, widthOf } from "../../layout/shapes.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";

export const FITS = ["fill", "keepAspect", "center", "integerScale"] as const;

/** The longest side of a window, a canvas or a picture. */
export const MAX_SIDE = 16_384;

/** What an app asks for. A size of 0 on an axis is flexible. */
interface SurfaceDeclaration {
  readonly canvas: Size;
  readonly render: Size;
  readonly canvasDpi?: number | undefined;
  readonly fit: (typeof FITS)[number];
  readonly dpi: number;
  readonly allowDistortion: boolean;
}

/** Aspect ratios that differ by no more than this share count as equal. */
const ASPECT_TOLERANCE = 0.01;

/** The real engine's screen scale, by the least DPI at which each applies. */
const SCREEN_SCALES = [
  { dpi: 221, scale: 2.5 },
  { dpi: 179, scale: 2 },
  { dpi: 136, scale: 1.5 },
  { dpi: 110, scale: 1.2 },
];

const isFixed = ({ width, height }: Size) => width > 0 && height > 0;
const isFlexible = ({ width, height }: Size) => width === 0 && height === 0;
const aspectOf = ({ width, height }: Size) => width / height;
const differs = (aspect: number, wanted: number) => Math.abs(aspect - wanted) > ASPECT_TOLERANCE * wanted;
const side = (length: number) => Math.max(1, roundToEven(length));

/** Why the engine would refuse a declaration, if it would. */
export function declarationMistake(declared: SurfaceDeclaration): string | undefined {
  const { canvas, render, canvasDpi, fit } = declared;
  if (!isFixed(render) && !isFlexible(render)) return '"render" needs both a width and a height';
  if ((fit === "center" || fit === "integerScale") && !isFixed(render)) return `"fit": "${fit}" needs a "render" size`;
  if (canvasDpi && !isFlexible(canvas)) return '"canvasDpi" needs a flexible canvas; leave out "canvas"';
  if (declared.allowDistortion) return undefined;
  if (isFixed(canvas) && fit === "fill") return '"fit": "fill" would distort a fixed "canvas"; use "keepAspect"';
  if (isFixed(canvas) && isFixed(render) && differs(aspectOf(render), aspectOf(canvas))) {
    return '"canvas" and "render" must have the same aspect, within 1%';
  }
  return undefined;
}

/** Where the picture sits in a window of one size, and how canvas points map to its pixels. */
export class Surface {
  readonly displayRect: Edges;
  readonly canvas: Size;
  readonly canvasRect: Edges;

  constructor(
    readonly declared: SurfaceDeclaration,
    readonly client: Size,
  ) {
    const picture = pictureSize(declared, client);
    const centred = (outer: number, inner: number) => Math.trunc((outer - inner) / 2) + 0;
    const [left, top] = [centred(client.width, picture.width), centred(client.height, picture.height)];
    this.displayRect = rectAt(left, top, picture.width, picture.height);
    this.canvas = canvasSize(declared, picture);
    this.canvasRect = rectAt(0, 0, this.canvas.width, this.canvas.height);
  }

  get screenScale(): number {
    const { canvas, canvasDpi, dpi } = this.declared;
    if (!isFlexible(canvas) || canvasDpi) return 1;
    return SCREEN_SCALES.find((step) => dpi >= step.dpi)?.scale ?? 1;
  }

  /** How many pixels are drawn before scaling. */
  get renderSize(): Size {
    const { displayRect, declared } = this;
    return isFixed(declared.render) ? declared.render : { width: widthOf(displayRect), height: heightOf(displayRect) };
  }

  toCanvas({ x, y }: Point): Point {
    const { displayRect, canvas } = this;
    return {
      x: roundToEven(((x - displayRect.left) * canvas.width) / widthOf(displayRect)),
      y: roundToEven(((y - displayRect.top) * canvas.height) / heightOf(displayRect)),
    };
  }

  toPixel({ x, y }: Point): Point {
    const { displayRect, canvas } = this;
    return {
      x: displayRect.left + roundToEven((x * widthOf(displayRect)) / canvas.width),
      y: displayRect.top + roundToEven((y * heightOf(displayRect)) / canvas.height),
    };
  }
}

function pictureSize({ canvas, render, fit }: SurfaceDeclaration, client: Size): Size {
  if (fit === "center") return render;
  if (fit === "integerScale") {
    const times = Math.max(1, Math.floor(Math.min(client.width / render.width, client.height / render.height)));
    return { width: times * render.width, height: times * render.height };
  }
  const aspect = aspectOf([canvas, render].find(isFixed) ?? client);
  if (fit === "fill" || !differs(aspectOf(client), aspect)) return client;
  return aspectOf(client) > aspect
    ? { width: side(client.height * aspect), height: client.height }
    : { width: client.width, height: side(client.width / aspect) };
}

function canvasSize({ canvas, canvasDpi, dpi }: SurfaceDeclaration, { width, height }: Size): Size {
  if (isFixed(canvas)) return canvas;
  if (canvas.width) return { width: canvas.width, height: side((canvas.width * height) / width) };
  if (canvas.height) return { width: side((canvas.height * width) / height), height: canvas.height };
  const atCanvasDpi = (length: number) => side((length * (canvasDpi ?? dpi)) / dpi);
  return { width: atCanvasDpi(width), height: atCanvasDpi(height) };
}
