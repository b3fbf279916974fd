const cores = ["protocol", "layout", "render", "host", "engine"];

/** What each top-level folder may import, besides itself. In the cores, only adapters may import `platform/`. */
const mayImport = {
  platform: [],
  protocol: [],
  layout: [],
  render: ["layout", "platform"],
  host: ["protocol", "layout", "render", "platform"],
  engine: ["protocol", "layout", "render", "platform"],
  client: ["protocol", "platform"],
  kit: [...cores, "client", "platform"],
  conformance: [...cores, "client", "kit", "platform"],
  inspector: [...cores, "client", "kit", "conformance", "platform"],
  cli: [...cores, "client", "kit", "conformance", "inspector", "platform"],
};
/** These files hold only points, rectangles and the types of draw operations, which the wires carry too. */
const sharedTypes = "^(layout/shapes|render/draw-op)\\.ts$";
const folders = `^(${Object.keys(mayImport).join("|")}|scripts|examples|test)/`;
const coreFiles = { path: `^(${cores.join("|")})/`, pathNot: "/node/" };

/** The floors of `engine/`, from the bottom up. A file imports only from its own folder and from the floors below. */
const engineFloors = [
  "base/",
  "surface/",
  "app/",
  "input/",
  "ui/",
  "view/",
  "widgets/",
  "scenes/",
  "window/",
  "game/",
  "console/",
  "robot/",
  "script/",
  "reactions/",
  "(engine|inspection|rules)\\.ts$",
  "clock/",
];

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([folder, allowed]) => ({
      name: `${folder}-imports`,
      severity: "error",
      from: { path: `^${folder}/` },
      to: { path: folders, pathNot: [`^(${[folder, ...allowed].join("|")})/`, sharedTypes] },
    })),
    ...engineFloors.map((floor, height) => ({
      name: `engine-floor-${height}`,
      severity: "error",
      from: { path: `^engine/${floor}` },
      to: { path: "^engine/", pathNot: engineFloors.slice(0, height + 1).map((below) => `^engine/${below}`) },
    })),
    { name: "cores-use-no-node-module", severity: "error", from: coreFiles, to: { dependencyTypes: ["core"] } },
    {
      name: "cores-use-no-adapter",
      severity: "error",
      from: coreFiles,
      to: { path: "^(platform|(layout|render|host|engine)/node)/" },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^(dist|coverage|node_modules|\\.cache)/" },
    tsPreCompilationDeps: true,
  },
};
