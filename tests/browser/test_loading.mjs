// How the page starts, or says why it cannot, and the imports that compute for the module.

import assert from "node:assert/strict";
import crypto from "node:crypto";
import fs from "node:fs";
import test from "node:test";
import zlib from "node:zlib";
import { launch, LINK, PAGE_FOLDER, Player, Scope, Server, until } from "./rig.mjs";

const QUIET_LINK = `${LINK}?draw=off`;

/** Each answers one request in the server's place. */
const lose = (request) => request.abort();
const refuse = (status) => (request) => request.respond({ status, body: "no" });

async function openWithFault(scope, browser, file, fault) {
  const { page } = await Player.open(scope, browser, "about:blank");
  await page.setRequestInterception(true);
  page.on("request", (it) => (it.url().endsWith(`/${file}`) ? fault(it) : it.continue()));
  await page.goto(QUIET_LINK, { waitUntil: "domcontentloaded" });
  return page;
}

const textOf = (page) => page.evaluate(() => document.body.innerText);

async function says(page, sentence) {
  await until(
    async () => `${sentence} in "${await textOf(page)}"`,
    async () => sentence.test(await textOf(page)),
  );
  await page.close();
}

async function failuresSaySo(scope, browser) {
  for (const [file, fault] of [
    ["main.js", lose],
    ["events.js", refuse(429)],
    ["style.css", lose],
    ["ringout.wasm", refuse(502)],
    ["dial.json", lose],
    ["dial.json", refuse(429)],
  ]) {
    await says(await openWithFault(scope, browser, file, fault), /not be downloaded.*Reload/);
  }

  const page = await openWithFault(scope, browser, "boot.js", lose);
  assert.doesNotMatch(await textOf(page), /reload/);
  await page.evaluate(() => document.getElementById("slow").getAnimations()[0].finish());
  await says(page, /reload the page/);

  const old = await Player.open(scope, browser, QUIET_LINK, {
    prepare: () => delete Intl.Segmenter,
  });
  await says(old.page, /too old/);
}

/** Runs in the page. */
function countCalls() {
  window.calls = [];
  for (const name of ["RTCPeerConnection", "DecompressionStream"]) {
    window[name] = new Proxy(window[name], {
      construct: (Real, args) => (window.calls.push(name), new Real(...args)),
    });
  }
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (...args) => (window.calls.push("module"), instantiate(...args));
}

async function joinsWithoutWaiting(scope, browser) {
  const link = `${QUIET_LINK}&name=Ada`;
  const ada = await Player.open(scope, browser, link, { prepare: countCalls });
  await ada.stands();
  const calls = await ada.page.evaluate(() => window.calls);
  assert(calls.slice(0, calls.indexOf("module")).includes("RTCPeerConnection"), String(calls));
  assert(calls.slice(calls.indexOf("module")).includes("DecompressionStream"), String(calls));

  const html = await ada.page.content();
  const unnamed = fs.readdirSync(PAGE_FOLDER).filter((file) => !html.includes(`"${file}"`));
  assert.deepEqual(unnamed, ["index.html", "metronome.js"]);
}

/** The page's modules can be imported into any document of its site. */
async function openBlank(scope, browser) {
  return (await Player.open(scope, browser, `${LINK}dial.json`)).page;
}

async function signsAsOpenSslDoes(scope, browser) {
  const seed = Buffer.alloc(32, 7);
  const pkcs8 = Buffer.concat([Buffer.from("302e020100300506032b657004220420", "hex"), seed]);
  const key = crypto.createPrivateKey({ key: pkcs8, format: "der", type: "pkcs8" });
  const text = Buffer.from("a challenge");
  const page = await openBlank(scope, browser);
  const result = await page.evaluate(
    async (seed, text) => {
      const [SEED, KEY, SIGNATURE, TEXT] = [8, 40, 72, 136];
      const memory = new Uint8Array(256);
      const imports = (await import("./crypto.js")).cryptoImports(() => memory.buffer);
      memory.set(seed, SEED);
      memory.set(text, TEXT);
      imports.ed25519PublicKey(KEY, SEED);
      imports.ed25519Sign(SIGNATURE, TEXT, text.length, SEED);
      const verify = () => imports.ed25519Verify(SIGNATURE, TEXT, text.length, KEY);
      const made = [...memory.subarray(KEY, TEXT)];
      const verdicts = [verify()];
      for (const at of [KEY, SIGNATURE, SIGNATURE + 63, TEXT]) {
        memory[at] ^= 0x80;
        verdicts.push(verify());
        memory[at] ^= 0x80;
      }
      for (const junk of [0, 255]) verdicts.push((memory.fill(junk, KEY, TEXT), verify()));
      return { made, verdicts };
    },
    [...seed],
    [...text],
  );
  const publicKey = Buffer.from(key.export({ format: "jwk" }).x, "base64url");
  assert.deepEqual(result, {
    made: [...publicKey, ...crypto.sign(null, text, key)],
    verdicts: [0, -1, -1, -1, -1, -1, -1],
  });
}

async function inflatesExactly(scope, browser) {
  const [DONE, PENDING, FAILED] = [0, 1, 2];
  const SIZE = 200_000;
  const page = await openBlank(scope, browser);
  const inflate = (deflated) =>
    page.evaluate(
      async (deflated, size, pending) => {
        const memory = new Uint8Array(2 * size);
        const imports = (await import("./inflate.js")).inflateImports(() => memory.buffer);
        memory.set(deflated);
        imports.start(0, deflated.length, size);
        memory.fill(0);
        let result;
        while ((result = imports.finish(1)) === pending) await new Promise((go) => setTimeout(go));
        return [result, memory.indexOf(5), memory.lastIndexOf(5)];
      },
      [...deflated],
      SIZE,
      PENDING,
    );
  const fives = (count) => zlib.deflateRawSync(Buffer.alloc(count, 5));
  assert.deepEqual(await inflate(fives(SIZE)), [DONE, 1, SIZE]);
  for (const bad of [fives(SIZE - 1), fives(SIZE + 1), fives(SIZE).subarray(0, 50), [255, 255]])
    assert.deepEqual(await inflate(bad), [FAILED, -1, -1]);
}

test("the page's start", (t) =>
  Scope.run(async (scope) => {
    await Server.start(scope, "--bots", 0, "--map", "colosseum");
    const browser = await launch(scope, "chromium");
    for (const [name, body] of Object.entries({
      "a missing file and an old browser each say so": failuresSaySo,
      "it fetches all at once, connects early and inflates the map": joinsWithoutWaiting,
      "its Ed25519 agrees with OpenSSL's, and refuses forgeries": signsAsOpenSslDoes,
      "a map inflates to exactly its size, or writes nothing": inflatesExactly,
    })) {
      await t.test(name, () => Scope.run((own) => body(own, browser)));
    }
  }));
