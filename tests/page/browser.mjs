// Opens the exhibit in a real browser. scripts/check-page sets the variables.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, extname } from "node:path";

const puppeteer = createRequire(import.meta.url)("puppeteer-core");

export const { TEST_BUILD_DIR: BUILD, TEST_BROWSER, TEST_ADDRESS } = process.env;
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
const FILES = {
  "exhibit.mjs": new URL("exhibit.mjs", import.meta.url),
  "exhibit.wasm": `${BUILD}/web/bin/exhibit.wasm`,
};

async function serve(request, response) {
  const name = basename(request.url);
  const body = name && await readFile(FILES[name] ?? `${BUILD}/page/${name}`).catch(() => "");
  response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/html" }).end(body);
}

function launch() {
  if (TEST_BROWSER === "firefox") {
    return puppeteer.launch(
      { browser: "firefox", executablePath: "/usr/bin/firefox-esr", headless: false });
  }
  // The namespace makes us root, and Chromium's sandbox refuses that.
  return puppeteer.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--no-sandbox", "--disable-gpu", "--enable-unsafe-swiftshader"],
  });
}

export async function openBrowser() {
  const server = createServer(serve).listen(0, TEST_ADDRESS);
  await once(server, "listening");
  const browser = await launch();
  const page = await browser.newPage();
  return {
    /** Loads afresh. In the page, `exhibit` is then open, and `tools` is exhibit.mjs. */
    async load(players = 16, width = 1280, height = 720) {
      await page.goto(`http://${TEST_ADDRESS}:${server.address().port}/`);
      await page.evaluate(async (...size) => {
        window.tools = await import("/exhibit.mjs");
        window.exhibit = await window.tools.openExhibit(...size);
      }, players, width, height);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
