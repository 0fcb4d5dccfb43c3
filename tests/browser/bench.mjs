// Measures the page in Chromium: from opening the link to moving, and the share of late inputs on
// a bad link. Exits with 1 if either misses its target.

import { launch, LINK, Player, Scope, Server } from "./rig.mjs";
import { setTimeout as sleep } from "node:timers/promises";

const VISITS = 5;
const TARGET_S = 3;
const TARGET_LATE_PERCENT = 0.5;
const SETTLING_INPUTS = 600;
const MEASURED_INPUTS = 3600;

/** With an empty cache each time. */
async function linkToMoving(scope, browser, draw) {
  const seconds = [];
  for (let visit = 0; visit < VISITS; visit++) {
    const context = await browser.createBrowserContext();
    const player = await Player.open(scope, context, `${LINK}?name=Ada&draw=${draw}`);
    await player.walks();
    seconds.push((performance.now() - player.openedAt) / 1000);
    await player.press("Escape");
    await player.choose("Leave");
    await context.close();
  }
  return seconds.sort((a, b) => a - b);
}

/**
 * Runs in the page. It delays each message of the data channel by 50 ms, give or take 20, and loses
 * 5%, each way. The channel neither orders nor resends, so that is what a bad link does to it.
 */
function spoilDataChannel() {
  const pass = (deliver) => Math.random() >= 0.05 && setTimeout(deliver, 30 + 40 * Math.random());
  const create = RTCPeerConnection.prototype.createDataChannel;
  RTCPeerConnection.prototype.createDataChannel = function (...args) {
    const channel = create.apply(this, args);
    const send = channel.send.bind(channel);
    channel.send = (data) => {
      const copy = data.slice(0);
      pass(() => channel.readyState === "open" && send(copy));
    };
    channel.addEventListener("message", (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      pass(() => channel.dispatchEvent(new MessageEvent("message", { data: event.data })));
    });
    return channel;
  };
}

async function lateInputs(scope, browser) {
  const player = await Player.open(scope, browser, `${LINK}?name=Bob&draw=off`, {
    prepare: spoilDataChannel,
  });
  async function play(inputs) {
    for (let turn = 0; ; turn++) {
      const report = await player.report();
      if (report.inputs >= inputs) return report;
      await player.page.keyboard.press(turn % 2 ? "ArrowLeft" : "ArrowRight", { delay: 300 });
      await sleep(200);
    }
  }
  await player.stands();
  const first = await play(SETTLING_INPUTS);
  const last = await play(first.inputs + MEASURED_INPUTS);
  const percent = (100 * (last.lateInputs - first.lateInputs)) / (last.inputs - first.inputs);
  return { percent, route: last.route, roundTripMs: last.roundTripMs };
}

await Scope.run(async (scope) => {
  await Server.start(scope, "--bots", 0);
  const browser = await launch(scope, "chromium");
  const seconds = await linkToMoving(scope, browser, "on");
  const median = seconds[VISITS >> 1];
  const visits = seconds.map((it) => it.toFixed(2)).join(", ");
  console.log(`link to moving: ${median.toFixed(2)} s (of ${visits}; target ${TARGET_S})`);
  const undrawn = (await linkToMoving(scope, browser, "off"))[VISITS >> 1];
  console.log(`the same with drawing off, which here has no GPU: ${undrawn.toFixed(2)} s`);
  const late = await lateInputs(scope, browser);
  const link = `${late.route}, round trip ${late.roundTripMs} ms`;
  console.log(`late inputs: ${late.percent.toFixed(2)}% (${link}; target ${TARGET_LATE_PERCENT})`);
  if (median > TARGET_S || late.percent > TARGET_LATE_PERCENT) process.exitCode = 1;
});
