/* global exhibit, tools */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { BUILD, openBrowser, TEST_BROWSER } from "./browser.mjs";

const browser = await openBrowser();
after(() => browser.close());

const reference = (...words) =>
  execFileSync(`${BUILD}/tests/bin/page_reference`, words.map(String), { maxBuffer: 1 << 24 });

function assertBetween(value, low, high) {
  assert.ok(value >= low && value <= high, `${value} is not from ${low} to ${high}`);
}

test("the whole page is at most 500 kB, compressed", (t) => {
  const names = readdirSync(`${BUILD}/page`);
  assert.ok(names.includes("ringout.wasm"));
  const sizes = names.map((name) => gzipSync(readFileSync(`${BUILD}/page/${name}`)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assertBetween(total, 1, 500_000);
});

test("a frame of 16 players and the HUD takes at most 20 draw calls", async (t) => {
  const page = await browser.load(16);
  const calls = (await page.evaluate(() => exhibit.measure(600))).map((frame) => frame.calls);
  t.diagnostic(`at most ${Math.max(...calls)}`);
  for (const count of calls) assertBetween(count, 1, 20);
  assert.equal(await page.evaluate(() => exhibit.gl.getError()), 0);
});

test("a frame looks as it does on the desktop, but for the edges of letters", async (t) => {
  const ticks = 400;
  const page = await browser.load();
  const unlike = await page.evaluate((ticks, encoded) => {
    exhibit.c.exhibit_play(ticks);
    exhibit.c.exhibit_draw();
    const ours = exhibit.pixels();
    const theirs = atob(encoded);
    let count = 0;
    for (let i = 0; i < theirs.length; i++) {
      count += Math.abs(ours[i + Math.floor(i / 3)] - theirs.charCodeAt(i)) > 8;
    }
    return count / theirs.length;
  }, ticks, reference("picture", ticks).toString("base64"));
  if (process.env.TEST_PICTURES) {
    const canvas = await page.$("canvas");
    await canvas.screenshot({ path: `${process.env.TEST_PICTURES}/page-${TEST_BROWSER}.png` });
  }
  t.diagnostic(`${(100 * unlike).toFixed(2)}% differs`);
  assertBetween(unlike, 0, 0.02);
});

test("the picture comes back after the context is lost", async () => {
  const page = await browser.load(4, 640, 360);
  const { lit, unlike } = await page.evaluate(async () => {
    const next = (name) => new Promise((done) =>
      exhibit.canvas.addEventListener(name, () => setTimeout(done), { once: true }));
    // A frame may put off sketching some sprites, so it takes a few to settle.
    const settled = () => {
      for (let i = 0; i < 4; i++) exhibit.c.exhibit_draw();
      return exhibit.pixels();
    };
    const before = settled();
    const loser = exhibit.gl.getExtension("WEBGL_lose_context");
    loser.loseContext();
    await next("webglcontextlost");
    exhibit.drawText("drawn while it is lost");
    loser.restoreContext();
    await next("webglcontextrestored");
    return {
      lit: before.filter((value) => value > 0).length / before.length,
      unlike: settled().filter((value, i) => value !== before[i]).length,
    };
  });
  assertBetween(lit, 0.9, 1);
  assert.equal(unlike, 0);
});

test("letters that the font lacks have shapes of their own", async () => {
  const page = await browser.load(2, 480, 360);
  const inks = await page.evaluate(() => ["さ", "く", "力", "Ж", "?", "\u{10FFFD}", ""].map(
    (text) => exhibit.drawText(text).reduce((sum, value) => sum + value)));
  assert.equal(new Set(inks).size, inks.length);
});

test("names are cleaned and compared as utf8proc does it", async () => {
  const count = 3000;
  const page = await browser.load(2, 64, 64);
  const ours = await page.evaluate(
    (length) => Array.from({ length }, (_, seed) => exhibit.textTrial(seed)), count);
  const theirs = reference("text", count).toString().split("\n");
  assert.deepEqual(ours.map((line, i) => [line, theirs[i]]).filter(([a, b]) => a !== b), []);
});

/** Records a pile of hits at a place across the screen, or the music, and measures each side. */
async function hear({ hits = 0, across = 0.5, volume = 1, music = 0, touched = true }) {
  const page = await browser.load(2, 64, 64);
  return page.evaluate(async (hits, across, volume, music, touched) => {
    const record = tools.recordSound(0.4);
    exhibit.c.exhibit_listen(volume, music);
    if (touched) dispatchEvent(new Event("touchend"));
    for (let frame = 0; frame < 30; frame++) exhibit.c.exhibit_listen(volume, music);
    exhibit.c.exhibit_hit(hits, across);
    const peak = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const changes = (values) => values.subarray(1).map((value, i) => value - values[i]);
    return (await record()).map((side) => ({
      peak: peak(side),
      power: side.reduce((sum, value) => sum + value * value, 0),
      click: peak(changes(changes(changes(side)))), // which leaves little of a note
    }));
  }, hits, across, volume, music, touched);
}

test("sound waits for a touch, comes from its side, and follows the volume", async () => {
  assert.equal((await hear({ hits: 1, touched: false }))[0].peak, 0);
  const [left, right] = await hear({ hits: 1, across: 0 });
  assertBetween(left.power / right.power, 6, 12);
  assertBetween(left.peak, 0.5, 0.6); // as on the desktop
  const [quiet] = await hear({ hits: 1, across: 0, volume: 0.5 });
  assertBetween(quiet.peak / left.peak, 0.24, 0.26);
});

test("a pile of loud sounds stays within full scale", async () => {
  assertBetween((await hear({ hits: 64, across: 0 }))[0].peak, 0.6, 1);
});

test("music plays with no click where its buffers meet", async () => {
  const [left] = await hear({ music: 1 });
  assertBetween(left.peak, 0.03, 0.5);
  assertBetween(left.click / left.peak, 0, 0.03);
});

test("a real key starts the sound of a page from plain http", async () => {
  const page = await browser.load(2, 64, 64);
  await page.evaluate(() => {
    const Real = AudioContext;
    window.AudioContext = function (options) { return (window.made = new Real(options)); };
    exhibit.c.exhibit_listen(1, 1);
  });
  assert.deepEqual(await page.evaluate(() => [isSecureContext, "made" in window]), [false, false]);
  await page.keyboard.press("a");
  // Firefox stays suspended on a machine with no sound device.
  const states = TEST_BROWSER === "firefox" ? ["running", "suspended"] : ["running"];
  await page.waitForFunction((states) => states.includes(window.made?.state), {}, states);
});
