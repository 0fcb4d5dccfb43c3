// Serves the built page as any static site would, from a path that is not the root.

import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { ADDRESS, PAGE_FOLDER } from "./rig.mjs";

const PREFIX = "/games/ringout/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Gives the link. */
export async function startStaticSite(scope) {
  const site = http.createServer((request, response) => {
    const asked = new URL(request.url, "http://site").pathname;
    const file = path.join(PAGE_FOLDER, asked.slice(PREFIX.length) || "index.html");
    if (!asked.startsWith(PREFIX) || !fs.existsSync(file)) return response.writeHead(404).end();
    response.setHeader("content-type", TYPES[path.extname(file)] ?? "application/octet-stream");
    response.end(fs.readFileSync(file));
  });
  await new Promise((resolve) => site.listen(0, ADDRESS, resolve));
  scope.defer(() => (site.closeAllConnections(), site.close()));
  return `http://${ADDRESS}:${site.address().port}${PREFIX}`;
}
