// The page's connection to the server that served it: a WebRTC data channel if one opens in time,
// and otherwise a WebSocket. It only moves packets. link.c puts the reliable layer and the
// encryption above them, and docs/browser-transport.md describes the whole.

/**
 * What /dial.json holds.
 * @typedef {{fingerprint: string, user: string, password: string, ports: number[],
 *   addresses: string[], websocket: boolean}} Server
 */

// The CarrierState of common/net/web/web_client.h.
const CLOSED = 0, OPENING = 1, OPEN = 2;

const FALL_BACK_MS = 2000;
// Where UDP has been answered by then, the link is only slow, and the channel is worth waiting for.
const SLOW_LINK_MS = 3000;
const GIVE_UP_MS = 10000;
// The server waits 5 s for the first packet of a connection.
const EARLY_LIFETIME_MS = 4000;
const MAX_WAITING_PACKETS = 2048;
const MAX_UNSENT_BYTES = 16 * 1024;

/**
 * Asks the page's own site for its server. A static site has none, and answers that it has no such
 * file or with some page. No answer, or one that says to try later, tells nothing: then it throws.
 * @returns {Promise<Server | null>}
 */
export async function findServer() {
  const response = await fetch("dial.json", {cache: "no-store"});
  if (response.status === 429 || response.status >= 500)
    throw new Error(`the server answered ${response.status}`);
  const server = await response.json().catch(() => null);
  return typeof server?.fingerprint === "string" ? server : null;
}

function isOnThisMachine() {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
}

/**
 * Lists where the game's UDP port may be, likeliest first. The link's own port is among them since
 * Docker or a router often maps TCP and UDP alike. Only the right server answers to our user name.
 * @param {Server} server
 * @returns {string[]}
 */
function listCandidates(server) {
  const host = location.hostname.replace(/^\[|\]$/g, "");
  const isName = !/^[\d.]+$|:/.test(host);
  // An address in the link has just reached the server, so one more, the public one, is enough.
  const hosts = new Set([host, ...server.addresses.slice(0, isName ? undefined : 1)]);
  const ports = new Set([...server.ports, Number(location.port)].filter(Boolean));
  return [...hosts]
    .flatMap((address) => [...ports].map((port) => `${address} ${port}`))
    .map((place, i) => `candidate:${i + 1} 1 udp ${2130706431 - 256 * i} ${place} typ host`);
}

/**
 * Writes the answer that the server would give to our offer, so that no signalling is needed.
 * @param {Server} server
 * @param {string} mid
 */
function writeAnswer(server, mid) {
  return [
    "v=0", "o=- 1 1 IN IP4 0.0.0.0", "s=-", "t=0 0", "a=ice-lite", `a=group:BUNDLE ${mid}`,
    "m=application 9 UDP/DTLS/SCTP webrtc-datachannel", "c=IN IP4 0.0.0.0", `a=mid:${mid}`,
    `a=ice-ufrag:${server.user}`, `a=ice-pwd:${server.password}`,
    `a=fingerprint:sha-256 ${server.fingerprint}`, "a=setup:passive",
    "a=sctp-port:5000", "a=max-message-size:1100", "",
  ].join("\r\n");
}

/** One try at connecting, and then the connection. The first carrier to open is used. */
class Connection {
  state = OPENING;
  /** @type {ArrayBuffer[]} */
  packets = [];
  /** @type {RTCDataChannel | WebSocket | null} */
  carrier = null;
  /** @type {RTCPeerConnection | null} */
  peer = null;
  /** @type {WebSocket | null} */
  socket = null;
  /** @type {ReturnType<typeof setTimeout>[]} */
  timers = [];

  /**
   * @param {Server} known the server as it was when the page loaded
   * @param {() => void} wake
   */
  constructor(known, wake) {
    this.wake = wake;
    this.whileOpening(GIVE_UP_MS, () => this.fail());
    // Firefox opens no data channel to loopback, and TCP loses nothing there.
    if (isOnThisMachine() && known.websocket) this.openSocket();
    else this.openChannel(known).catch(() => this.abandonChannel());
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  whileOpening(ms, action) {
    this.timers.push(setTimeout(() => this.state === OPENING && action(), ms));
  }

  /** @param {Server} known */
  async openChannel(known) {
    const peer = this.peer = new RTCPeerConnection({iceServers: []});
    const kind = {negotiated: true, id: 1, ordered: false, maxRetransmits: 0};
    this.watch(peer.createDataChannel("", kind));
    peer.onconnectionstatechange = () => {
      if (peer.connectionState !== "failed") return;
      if (this.carrier instanceof RTCDataChannel) this.fail();
      else this.abandonChannel();
    };
    // The server may have started again since the page loaded, with another certificate.
    const asked = findServer().catch(() => null);
    await peer.setLocalDescription();
    const server = (await asked) ?? known;
    const mid = peer.localDescription?.sdp.match(/a=mid:(\S+)/)?.[1] ?? "0";
    await peer.setRemoteDescription({type: "answer", sdp: writeAnswer(server, mid)});
    for (const candidate of listCandidates(server)) {
      // A browser may refuse a name, or a port that it thinks unsafe. The others are still tried.
      peer.addIceCandidate({candidate, sdpMid: mid}).catch(() => {});
    }
    this.whileOpening(FALL_BACK_MS, () => {
      const isAnswered = ["connected", "completed"].includes(peer.iceConnectionState);
      this.whileOpening(isAnswered ? SLOW_LINK_MS : 0, () => this.openSocket());
    });
  }

  abandonChannel() {
    if (this.state !== OPENING) return;
    this.peer?.close();
    this.peer = null;
    if (this.socket?.readyState === WebSocket.CLOSED) this.fail();
    else this.openSocket();
  }

  openSocket() {
    if (this.socket) return;
    const url = new URL("play", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new WebSocket(url);
    this.watch(this.socket);
  }

  /** @param {RTCDataChannel | WebSocket} carrier */
  watch(carrier) {
    carrier.binaryType = "arraybuffer";
    carrier.onopen = () => this.choose(carrier);
    carrier.onmessage = (/** @type {MessageEvent} */ {data}) => {
      if (carrier !== this.carrier || !(data instanceof ArrayBuffer)) return;
      if (this.packets.length < MAX_WAITING_PACKETS) this.packets.push(data);
      this.wake();
    };
    carrier.onclose = () => {
      const wasLastHope = carrier === this.socket && !this.carrier && !this.peer;
      if (carrier === this.carrier || wasLastHope) this.fail();
    };
  }

  /** @param {RTCDataChannel | WebSocket} carrier */
  choose(carrier) {
    if (this.state !== OPENING) return;
    this.state = OPEN;
    this.carrier = carrier;
    (carrier === this.socket ? this.peer : this.socket)?.close();
    this.wake();
  }

  /**
   * A packet that would have to wait is dropped, as a full link would drop it.
   * @param {Uint8Array<ArrayBuffer>} packet
   */
  send(packet) {
    const carrier = this.carrier;
    const isOpen = carrier?.readyState === "open" || carrier?.readyState === WebSocket.OPEN;
    if (carrier && isOpen && carrier.bufferedAmount < MAX_UNSENT_BYTES) carrier.send(packet);
  }

  fail() {
    if (this.state === CLOSED) return;
    this.close();
    this.wake();
  }

  close() {
    this.state = CLOSED;
    this.timers.forEach(clearTimeout);
    this.socket?.close();
    this.peer?.close();
  }
}

/**
 * Makes the imports of the module "link".
 * @param {() => ArrayBuffer} memory
 * @param {Server | null} server what findServer gave
 * @param {() => void} wake called when there is news, and never during a call from WebAssembly
 */
export function linkImports(memory, server, wake) {
  /** @type {Connection | null} */
  let connection = null;
  /** Until then, `open` takes the connection that is there. */
  let earlyUntil = 0;
  return {
    /** Starts what the game is about to ask for. */
    openEarly() {
      connection = server && new Connection(server, wake);
      earlyUntil = performance.now() + EARLY_LIFETIME_MS;
    },
    open() {
      const isEarly = connection && connection.state !== CLOSED && performance.now() < earlyUntil;
      earlyUntil = 0;
      if (isEarly) return;
      connection?.close();
      connection = server && new Connection(server, wake);
    },
    state: () => connection?.state ?? CLOSED,
    /** @type {(at: number, capacity: number) => number} */
    receive(at, capacity) {
      for (let packet; (packet = connection?.packets.shift());) {
        if (packet.byteLength === 0 || packet.byteLength > capacity) continue;
        new Uint8Array(memory()).set(new Uint8Array(packet), at);
        return packet.byteLength;
      }
      return 0;
    },
    /** @type {(at: number, size: number) => void} */
    send: (at, size) => connection?.send(new Uint8Array(memory(), at, size).slice()),
    close() {
      connection?.close();
      connection = null;
    },
    isFallback: () => Number(connection?.carrier instanceof WebSocket && !isOnThisMachine()),
  };
}
