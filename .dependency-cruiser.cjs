/** What each top-level folder may import, besides itself and `common/`. `platform/` is for adapters only; see the last rules. */
const mayImport = {
  common: [],
  platform: [],
  layout: [],
  render: ["layout", "platform"],
  host: ["layout", "render", "platform"],
  engine: ["layout", "render", "platform"],
  client: ["host/wire", "engine/wire", "platform"],
  conformance: ["layout", "render", "host", "engine", "client", "platform"],
  inspector: ["layout", "render", "host", "engine", "client", "conformance", "platform"],
  cli: ["layout", "render", "host", "engine", "client", "conformance", "inspector", "platform"],
};
const folders = `^(${Object.keys(mayImport).join("|")}|scripts|examples|test)/`;
const cores = { path: "^(common|layout|render|host|engine)/", pathNot: "/node/" };

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([folder, allowed]) => ({
      name: `${folder}-imports`,
      severity: "error",
      from: { path: `^${folder}/` },
      to: { path: folders, pathNot: `^(${[folder, "common", ...allowed].join("|")})/` },
    })),
    { name: "cores-use-no-node-module", severity: "error", from: cores, to: { dependencyTypes: ["core"] } },
    {
      name: "cores-use-no-adapter",
      severity: "error",
      from: cores,
      to: { path: "^(platform|(layout|render|host|engine)/node)/" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^(dist|coverage|node_modules|\\.cache)/" },
    tsPreCompilationDeps: true,
  },
};
