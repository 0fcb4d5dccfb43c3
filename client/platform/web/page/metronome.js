// A worker that beats while the tab is hidden. A hidden page's own timers fire as seldom as once a
// minute, which would cost the player the seat.

const BEAT_MS = 16;

setInterval(() => postMessage(null), BEAT_MS);
