import type { UiNode } from "../robot/ui-tree.ts";
import { manifestOf, templateNames } from "./manifest.ts";
import type { GameSnapshot } from "./snapshot.ts";
import { writeTemplate } from "./template.ts";
import { STAND_IN_PICTURE_FILE } from "./widgets.ts";

const SHARED_SHEET_FILE = "captured.lss";

const SHARED_SHEET = `/* Each element is placed by its own attributes, from the outer corner of its parent. */
* * { position: absolute; min-width: 0 }
button, toggle { padding: 0 }
window { border-width: 0 }

/* The game's look cannot be read. This one only makes the elements visible. */
.fullscreen { background: #1b1f27 }
.windowed > div { background: #2a2f37 }
div div, group, scroll, window { outline: 1px solid #ffffff30; outline-offset: -1 }
label, button, toggle { white-space: nowrap; text-fit: shrink 8 }
`;

const STAND_IN_PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" fill="#fff" fill-opacity="0.1">
  <rect width="256" height="256"/><circle cx="184" cy="72" r="28"/><path d="M0 256 88 104l64 96 32-40 72 96z"/>
</svg>
`;

export interface AppFiles {
  readonly manifest: object;
  /** Each other file's text by its name, which never includes a folder. */
  readonly files: ReadonlyMap<string, string>;
  readonly inert: readonly UiNode[];
}

/** The app folder that mirrors a snapshot. */
export function appFiles(snapshot: GameSnapshot): AppFiles {
  const names = templateNames(snapshot.scenes);
  const files = new Map([
    [SHARED_SHEET_FILE, SHARED_SHEET],
    [STAND_IN_PICTURE_FILE, STAND_IN_PICTURE],
  ]);
  const inert = [...names].flatMap(([scene, name]) => {
    if (!scene.root) return [];
    const template = writeTemplate(scene.root, scene);
    files.set(`${name}.xml`, template.xml).set(`${name}.lss`, `@import "${SHARED_SHEET_FILE}";\n`);
    return template.inert;
  });
  return { manifest: manifestOf(snapshot, names), files, inert };
}
