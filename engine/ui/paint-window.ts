export type { WindowPicture } from "../window/paint-window.ts";
