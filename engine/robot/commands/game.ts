import { Refusal } from "../../../protocol/refusal.ts";
import { itemLines } from "../../../protocol/robot/write-answers.ts";
import type { CommandContext, CommandHandlers } from "../command.ts";

const PICTURE_FILE = /\.(png|jpe?g|webp|gif|bmp)$/i;
const OPAQUE_PICTURE_FILE = /\.(jpe?g|bmp)$/i;

function texturesOf({ game: { main }, adapters: { app } }: CommandContext) {
  // The engine does not register a texture whose name starts with `_`.
  const files = app.list().filter((name) => PICTURE_FILE.test(name) && !name.startsWith("_"));
  const pictures = files.flatMap((name) => {
    const size = app.pictureSize(name);
    return size
      ? [{ name, ...size, format: OPAQUE_PICTURE_FILE.test(name) ? "ipfXRGB" : "ipfARGB", hasFBO: false }]
      : [];
  });
  return [
    { name: "defaultTex", width: 32, height: 32, format: "ipfARGB", hasFBO: false },
    { name: "FrameBuffer", ...main.surface.renderSize, format: "ipfXRGB", hasFBO: true },
    ...pictures,
  ];
}

export const GAME_COMMANDS = {
  scenes({ game, dialect }, { params }) {
    const activeOnly = dialect.emptyActiveOnlyCounts ? params.all.has("ACTIVE_ONLY") : params.text("ACTIVE_ONLY");
    const scenes = game.main.scenes.list.filter((scene) => !activeOnly || scene.status === "active");
    if (scenes.length === 0) throw new Refusal("no scenes available");
    return scenes.flatMap(({ name, status, zOrder, fullscreen, manifest }) =>
      itemLines("SCENE", name, { status, zOrder, frequency: manifest.frequency, fullscreen, class: manifest.class }),
    );
  },
  resources: (context) =>
    texturesOf(context).flatMap(({ name, width, height, format, hasFBO }, index) =>
      itemLines("TEX", name, {
        glName: index + 1,
        width,
        height,
        realWidth: width,
        realHeight: height,
        format,
        hasFBO,
      }),
    ),
  cmd({ console, dialect, events }, { params }) {
    const failure = console.run(params.required("TEXT"));
    if (failure && dialect.reportsFailedCmd) throw new Refusal(failure);
    if (failure) events.emit?.({ type: "cmd-failed", message: failure });
    return [];
  },
  signal({ signals }, { params }) {
    signals.send(params.required("EVENT"), params.integer("TAG"), { fromClient: true });
    return [];
  },
} satisfies CommandHandlers;
