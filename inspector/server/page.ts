import { readFile } from "node:fs/promises";
import type { FastifyInstance } from "fastify";
import { packagePath } from "../../platform/package-path.ts";

/** These are all the files that are served. No part of a request ever becomes a path. */
const FILES = [
  { route: "", name: "index.html", type: "text/html" },
  { route: "page.js", name: "page.js", type: "text/javascript" },
  { route: "page.css", name: "page.css", type: "text/css" },
  { route: "icon.svg", name: "icon.svg", type: "image/svg+xml" },
];

export function addPage(server: FastifyInstance): void {
  for (const { route, name, type } of FILES) {
    server.get(`/:token/${route}`, async (_request, reply) => {
      const bytes = await readFile(packagePath("dist/inspector", name));
      return reply.type(`${type}; charset=utf-8`).send(bytes);
    });
  }
  // The page's links are relative, so they need the closing slash.
  server.get<{ Params: { token: string } }>("/:token", ({ params }, reply) => reply.redirect(`/${params.token}/`));
}
