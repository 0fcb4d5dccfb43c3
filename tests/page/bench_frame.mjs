// What a frame of a match with its HUD costs in the page: scripts/check-page --bench
// Times are the main thread's, without the filling of pixels. The first frame sketches all the art.
import { openBrowser } from "./browser.mjs";

const FRAMES = 1800;
const browser = await openBrowser();
const rows = [];
for (const [players, width, height] of [[16, 1280, 720], [16, 1688, 780], [16, 3840, 2160],
  [64, 1280, 720]]) {
  const page = await browser.load(players, width, height);
  const frames = await page.evaluate((count) => window.exhibit.measure(count), FRAMES);
  const sorted = (key) => frames.map((frame) => +frame[key].toFixed(1)).sort((a, b) => a - b);
  rows.push({
    canvas: `${width} x ${height}`,
    players,
    "median calls": sorted("calls")[FRAMES / 2],
    "most calls": sorted("calls").at(-1),
    "first ms": Math.round(frames[0].ms),
    "median ms": sorted("ms")[FRAMES / 2],
    "p99 ms": sorted("ms")[FRAMES * 0.99],
  });
}
console.table(rows);
await browser.close();
