import type { Point, Size } from "../../../layout/shapes.ts";
import { Refusal } from "../../../protocol/refusal.ts";
import { decimal } from "../../../protocol/robot/numbers.ts";
import { fieldLines, itemLines } from "../../../protocol/robot/write-answers.ts";
import { edgesText } from "../../surface/geometry.ts";
import type { Body, CommandContext, CommandHandlers } from "../command.ts";
import type { Params } from "../params.ts";

const readPosition = (params: Params): Point => ({ x: params.integer("X"), y: params.integer("Y") });
const readSize = (params: Params): Size => ({ width: params.integer("W"), height: params.integer("H") });
const sizeFields = (prefix: string, { width, height }: Size) => ({
  [`${prefix}Width`]: width,
  [`${prefix}Height`]: height,
});

function checkMainWindow(params: Params): void {
  if (/^(|0|main|mainwnd)$/i.test(params.text("WINDOW"))) return;
  throw new Refusal("only main window is supported (WINDOW=0/main)");
}

function placeWindow(context: CommandContext, position: Point, size: Size | undefined): Body {
  const { main } = context.game;
  if (size) main.resize(size);
  main.position = position;
  return boundsLines(context);
}

function boundsLines({ game: { main }, dialect }: CommandContext): Body {
  return fieldLines({
    ...main.position,
    ...sizeFields(dialect.sizeFields.client, main.surface.client),
    ...sizeFields(dialect.sizeFields.canvas, main.surface.canvas),
  });
}

export const WINDOW_COMMANDS = {
  windows: ({
    game: {
      main: { name, surface, state },
    },
    dialect,
  }) =>
    itemLines("WINDOW", 0, {
      name,
      ...sizeFields("client", surface.client),
      ...sizeFields("canvas", surface.canvas),
      screenDPI: surface.declared.dpi,
      screenScale: decimal(surface.screenScale, 2),
      displayRect: edgesText(surface.displayRect),
      state: dialect.listsWindowState ? state.name : undefined,
    }),
  "window.move"(context, { params }) {
    checkMainWindow(params);
    if (!params.text("X") || !params.text("Y")) throw new Refusal("X and Y parameters required");
    const size = readSize(params);
    if (size.width > 0 !== size.height > 0) throw new Refusal("W and H should be both specified or both omitted");
    return placeWindow(context, readPosition(params), size.width > 0 ? size : undefined);
  },
  "window.resize"(context, { params }) {
    checkMainWindow(params);
    const size = readSize(params);
    if (size.width <= 0 || size.height <= 0) throw new Refusal("W and H parameters should be >0");
    return placeWindow(context, params.hasPoint() ? readPosition(params) : context.game.main.position, size);
  },
  "window.state"(context, { params }) {
    checkMainWindow(params);
    const { state } = context.game.main;
    const wanted = params.text("STATE").toLowerCase();
    if (wanted) state.change(wanted);
    return [`state: ${state.name}`, ...boundsLines(context)];
  },
} satisfies CommandHandlers;
