import { Refusal } from "../../../protocol/refusal.ts";
import { itemLines } from "../../../protocol/robot/write-answers.ts";
import type { Game } from "../../game.ts";
import type { CommandRunner } from "../command.ts";

const PICTURE_FILE = /\.(png|jpe?g|webp|gif|bmp)$/i;
const OPAQUE_PICTURE_FILE = /\.(jpe?g|bmp)$/i;

function texturesOf({ main, adapters: { app } }: Game) {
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

export const GAME_COMMANDS: readonly CommandRunner[] = [
  {
    name: "scenes",
    run({ main, dialect }, { params }) {
      const activeOnly = dialect.emptyActiveOnlyCounts ? params.all.has("ACTIVE_ONLY") : params.text("ACTIVE_ONLY");
      const scenes = main.scenes.list.filter((scene) => !activeOnly || scene.status === "active");
      if (scenes.length === 0) throw new Refusal("no scenes available");
      return scenes.flatMap(({ name, status, zOrder, fullscreen, manifest }) =>
        itemLines("SCENE", name, { status, zOrder, frequency: manifest.frequency, fullscreen, class: manifest.class }),
      );
    },
  },
  {
    name: "resources",
    run: (game) =>
      texturesOf(game).flatMap(({ name, width, height, format, hasFBO }, index) =>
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
  },
  {
    name: "cmd",
    picture: "writes",
    run({ console, dialect }, { params }) {
      const failure = console.run(params.required("TEXT"));
      if (failure && dialect.reportsFailedCmd) throw new Refusal(failure);
      return [];
    },
  },
  {
    name: "signal",
    picture: "writes",
    run({ signals }, { params }) {
      signals.send(params.required("EVENT"), params.integer("TAG"));
      return [];
    },
  },
];
