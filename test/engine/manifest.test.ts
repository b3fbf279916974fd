import { expect, it } from "vitest";
import { readManifest } from "../../engine/index.ts";

const main = (window) => JSON.stringify({ windows: [window] });
const size = { width: 640, height: 480 };

it("fills in the defaults", () => {
  const { windows } = readManifest(
    '{"windows": [{"scenes": [{"class": "TGame"}, {"name": "Ask", "fullscreen": false}]}, {}]}',
  );
  expect(windows).toMatchObject([
    {
      name: "Main",
      width: 1024,
      height: 768,
      fit: "fill",
      scenes: [
        { name: "TGame", ui: "TGame", status: "active", modal: false },
        { name: "Ask", class: "TUIScene", status: "frozen", modal: true },
      ],
    },
    { name: "Window1", open: true },
  ]);
});

it.each([
  ['{\n"windows": [],\n}', /^it is not valid JSON: .* on line 3$/],
  ["{}", "windows: it is missing; expected"],
  ['{"windows": []}', "windows: found 0; expected at least one window"],
  [main({ width: "wide" }), 'windows[0].width: found "wide"; expected a whole number from 1 to 16384'],
  [main({ height: 20000 }), "windows[0].height: found 20000; expected a whole number from 1 to 16384"],
  [main({ widht: 1 }), "windows[0].widht: there is no such field; expected an object with the fields name, width,"],
  [
    main({ fit: "zoom" }),
    'windows[0].fit: found "zoom"; expected one of "fill", "keepAspect", "center", "integerScale"',
  ],
  [main({ scenes: [{ model: [] }] }), "windows[0].scenes[0].model: found Array; expected an object"],
  [main({ scenes: [{ name: "A" }, { name: "a" }] }), 'windows[0].scenes[1].name: "a" is taken'],
  ['{"windows": [{"name": "Game"}, {"name": "Main"}]}', 'windows[1].name: "Main" is taken'],
  [main({ open: false }), 'windows[0]: the main window cannot have "open": false'],
  [main({ fit: "center" }), 'windows[0]: "fit": "center" needs a "render" size'],
  [main({ render: { width: 5 } }), '"render" needs both a width and a height'],
  [main({ canvas: { width: 5 }, canvasDpi: 96 }), '"canvasDpi" needs a flexible canvas'],
  [main({ canvas: size, fit: "fill" }), '"fit": "fill" would distort a fixed "canvas"'],
  [main({ canvas: size, render: { width: 640, height: 400 } }), "must have the same aspect"],
])("refuses %s", (text, message) => {
  expect(() => readManifest(text)).toThrow(message);
});
