// Moving bots for a DDNet or Teeworlds 0.7 server on 127.0.0.1. Started by peers.py.
// Prints "start" when the measured window opens and one JSON line when it closes.
// Only the Huffman coder and the UUID hash come from the npm package `teeworlds`.
'use strict';
const dgram = require('dgram');
const { Huffman } = require('teeworlds/lib/huffman');
const { createTwMD5Hash } = require('teeworlds/lib/UUIDManager');

const opts = JSON.parse(process.argv[2]); // server, ports, rtt_ms, seconds, seed
const PLAYERS = opts.ports.length; // each has a port of its own, behind which is the delay
const TICK_MS = 20;
const JOIN_LIMIT_MS = 30000;
const WARMUP_MS = 4000; // the servers keep 3 s of snapshots, so memory has settled by then
const CTRL = { connect: 1, accept: 2, confirm: 3, close: 4, token: 5 };
const SV_READY_TO_ENTER = 8;
const huffman = new Huffman();

function fail(why) {
  console.error(`bots: ${why}`);
  process.exit(1);
}

// Numbers become variable-length integers, strings end in NUL, buffers are copied.
function pack(...fields) {
  const out = [];
  for (const field of fields) {
    if (typeof field === 'string') out.push(...Buffer.from(field), 0);
    else if (typeof field !== 'number') out.push(...field);
    else {
      let rest = field < 0 ? ~field : field;
      let byte = (field < 0 ? 0x40 : 0) | (rest & 0x3f);
      for (rest >>= 6; rest; rest >>= 7) {
        out.push(byte | 0x80);
        byte = rest & 0x7f;
      }
      out.push(byte);
    }
  }
  return Buffer.from(out);
}

class Reader {
  constructor(buf) { this.buf = buf; this.at = 0; }
  rest() { return this.buf.subarray(this.at); }
  int() {
    let byte = this.buf[this.at++];
    const negative = byte & 0x40;
    let value = byte & 0x3f;
    for (let shift = 6; byte & 0x80; shift += 7) {
      byte = this.buf[this.at++];
      value |= (byte & 0x7f) << shift;
    }
    return negative ? ~value : value;
  }
}

const sys = (id, ...fields) => pack(id * 2 + 1, ...fields);
const game = (id, ...fields) => pack(id * 2, ...fields);
const NO_TOKEN = Buffer.alloc(4, 0xff);
const tokenRequest = (type) =>
  Buffer.concat([Buffer.from([type, 1, 2, 3, 4]), Buffer.alloc(508)]);

// What differs between the two wire formats. itemInts: integers in a snapshot item, by type.
const P = {
  ddnet: {
    tokenInHeader: false, control: 0x10, compressed: 0x80, sizeBits: 4,
    mapChange: 2, conReady: 4, snap: 5, snapEmpty: 6, snapSingle: 7,
    ready: 14, enter: 15, input: 16, playerFlags: 1, inputTail: [], character: 9,
    itemInts: [0, 10, 6, 5, 4, 3, 8, 4, 15, 22, 5, 17, 3, 2, 2, 2, 2, 3, 3, 3, 3],
    knock: () => pack([CTRL.connect], Buffer.from('TKEN')),
    // Without a DDNet version the server would show each client only 16 players.
    hello: () => [
      sys(0, createTwMD5Hash('clientver@ddnet.tw'), Buffer.alloc(16, 1), 16040, 'peer-bench'),
      sys(1, '0.6 626fce9a778df4d4', ''),
    ],
    startInfo: (name) => game(20, name, '', -1, 'default', 0, 0, 0),
  },
  teeworlds: {
    tokenInHeader: true, control: 0x04, compressed: 0x10, sizeBits: 6,
    mapChange: 2, conReady: 5, snap: 6, snapEmpty: 7, snapSingle: 8,
    ready: 18, enter: 19, input: 20, playerFlags: 0, inputTail: [0], character: 10,
    itemInts: [0, 10, 6, 5, 3, 3, 3, 2, 4, 15, 22, 3, 4, 58, 5, 32, 2, 2, 2, 2, 3, 3, 7],
    knock: () => tokenRequest(CTRL.token),
    hello: () => [sys(1, '0.7 802f1be60a05665f', '', 0x0705)],
    startInfo: (name) =>
      game(27, name, '', -1, 'standard', '', '', 'standard', 'standard', 'standard',
        ...Array(12).fill(0)),
  },
}[opts.server];

const newTotals = () => ({
  down_bytes: 0, up_bytes: 0, up_packets: 0, snapshots: 0, deltas: 0,
});
let totals = newTotals();

// Rebuilds one client's snapshots, checks their checksums and follows every character.
class Observer {
  constructor() {
    this.history = new Map([[-1, new Map()]]);
    this.reset();
  }

  reset() {
    this.tracks = new Map();
    this.fewestVisible = Infinity;
  }

  apply(tick, baseTick, checksum, delta) {
    if (!this.history.has(baseTick)) fail(`snapshot ${tick} has the unknown base ${baseTick}`);
    const items = new Map(this.history.get(baseTick));
    if (delta) {
      const r = new Reader(delta);
      const [removed, changed] = [r.int(), r.int(), r.int()];
      for (let i = 0; i < removed; i++) items.delete(r.int());
      for (let i = 0; i < changed; i++) {
        const type = r.int();
        const key = (type << 16) | r.int();
        const size = P.itemInts[type] || r.int();
        const item = Int32Array.from(items.get(key) || new Int32Array(size));
        for (let k = 0; k < size; k++) item[k] += r.int();
        items.set(key, item);
      }
      let sum = 0;
      for (const item of items.values()) for (const value of item) sum = (sum + value) | 0;
      if (sum !== checksum) fail(`snapshot ${tick} has a wrong checksum`);
    }
    this.history.set(tick, items);
    for (const old of this.history.keys()) {
      if (old >= 0 && old < baseTick) this.history.delete(old);
    }

    let visible = 0;
    for (const [key, item] of items) {
      if (key >> 16 !== P.character) continue;
      visible++;
      const [, x, y] = item;
      const track = this.tracks.get(key) || { x, y, path: 0 };
      this.tracks.set(key, { x, y, path: track.path + Math.hypot(x - track.x, y - track.y) });
    }
    this.fewestVisible = Math.min(this.fewestVisible, visible);
  }
}

class Bot {
  constructor(index) {
    this.name = `bot${index}`;
    this.token = NO_TOKEN;
    this.ack = this.sequence = this.inputTick = this.snapTick = this.snapshots = this.jumpTicks = 0;
    this.direction = index % 2 ? 1 : -1;
    this.state = Math.imul(opts.seed * 1000 + index + 1, 0x9e3779b1);
    this.nextInput = (index * TICK_MS) / PLAYERS; // spread over the tick
    this.observer = index === 0 || index === PLAYERS - 1 ? new Observer() : null;
    this.socket = dgram.createSocket('udp4');
    this.socket.on('error', (error) => fail(`${this.name}: ${error.message}`));
    this.socket.on('message', (packet) => this.onPacket(packet));
    this.socket.bind(0, '127.0.0.1', () =>
      this.socket.connect(opts.ports[index], '127.0.0.1', () => {
        this.knockedAt = performance.now();
        this.sendPacket(P.knock(), 0);
      }));
  }

  random() { // xorshift32
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  // A packet without chunks is a control packet. Others are compressed when that is shorter.
  sendPacket(body, chunks) {
    let flags = chunks ? 0 : P.control;
    if (!P.tokenInHeader) body = Buffer.concat([body, this.token]);
    const small = chunks ? huffman.compress(body) : body;
    if (small.length < body.length) [body, flags] = [small, P.compressed];
    const header = Buffer.from([flags | (this.ack >> 8), this.ack & 0xff, chunks]);
    const packet = Buffer.concat(P.tokenInHeader ? [header, this.token, body] : [header, body]);
    totals.up_bytes += packet.length;
    totals.up_packets++;
    this.socket.send(packet);
  }

  // Nothing is ever resent: a join that loses a packet on loopback fails the run.
  send(message, vital = true) {
    const header = [message.length >> P.sizeBits, message.length & ((1 << P.sizeBits) - 1)];
    if (vital) {
      this.sequence++;
      header[0] |= 0x40;
      header[1] |= (this.sequence >> 2) & 0xc0;
      header.push(this.sequence & 0xff);
    }
    this.sendPacket(pack(header, message), 1);
  }

  onPacket(packet) {
    this.rtt ??= performance.now() - this.knockedAt;
    totals.down_bytes += packet.length;
    let body = packet.subarray(P.tokenInHeader ? 7 : 3);
    if (packet[0] & P.control) return this.onControl(body);
    if (packet[0] & P.compressed) body = huffman.decompress(body);
    for (let chunk = 0, at = 0; chunk < packet[2]; chunk++) {
      const vital = body[at] & 0x40;
      const size = ((body[at] & 0x3f) << P.sizeBits) | (body[at + 1] & ((1 << P.sizeBits) - 1));
      const sequence = ((body[at + 1] & 0xc0) << 2) | body[at + 2];
      at += (vital ? 3 : 2) + size;
      if (vital && sequence !== (this.ack + 1) % 1024) continue;
      if (vital) this.ack = sequence;
      this.onMessage(new Reader(body.subarray(at - size, at)));
    }
  }

  onControl(body) {
    if (body[0] === CTRL.close) fail(`${this.name} was dropped: ${body.subarray(1)}`);
    if (body[0] === CTRL.token) {
      this.token = body.subarray(1, 5);
      this.sendPacket(tokenRequest(CTRL.connect), 0);
    } else if (body[0] === CTRL.accept && this.sequence === 0) {
      if (!P.tokenInHeader) {
        this.token = body.subarray(5, 9);
        this.sendPacket(Buffer.from([CTRL.confirm]), 0);
      }
      for (const message of P.hello()) this.send(message);
    }
  }

  onMessage(r) {
    const head = r.int();
    const id = head >> 1;
    if (!(head & 1)) {
      if (id === SV_READY_TO_ENTER) this.send(sys(P.enter));
    } else if (id === P.mapChange) this.send(sys(P.ready));
    else if (id === P.conReady) this.send(P.startInfo(this.name));
    else if (id === P.snap || id === P.snapEmpty || id === P.snapSingle) this.onSnapshot(id, r);
  }

  onSnapshot(id, r) {
    const tick = r.int();
    const baseTick = tick - r.int();
    const [count, part] = id === P.snap ? [r.int(), r.int()] : [1, 0];
    const [checksum] = id === P.snapEmpty ? [] : [r.int(), r.int()];
    if (this.partsTick !== tick) [this.partsTick, this.parts] = [tick, []];
    if (part !== this.parts.length || this.parts.push(r.rest()) < count) return;

    const delta = id === P.snapEmpty ? null : Buffer.concat(this.parts);
    this.observer?.apply(tick, baseTick, checksum, delta);
    this.snapTick = tick;
    // The snapshot that arrived with the least delay tells best when the server's tick 0 was.
    this.epoch = Math.min(this.epoch ?? Infinity, performance.now() - tick * TICK_MS);
    this.snapshots++;
    totals.snapshots++;
    if (baseTick >= 0) totals.deltas++;
  }

  // One input per tick: always running, turning twice and jumping once a second on average.
  update(now) {
    if (now < this.nextInput) return;
    this.nextInput += TICK_MS * (Math.floor((now - this.nextInput) / TICK_MS) + 1);
    if (!this.snapTick) return;
    if (this.random() < 2 / 50) this.direction = -this.direction;
    if (this.jumpTicks > 0) this.jumpTicks--;
    else if (this.random() < 1 / 45) this.jumpTicks = 5;
    const wanted = Math.floor((now - this.epoch + opts.rtt_ms) / TICK_MS) + 2;
    if (Math.abs(++this.inputTick - wanted) > 1) this.inputTick = wanted;
    const input = [this.direction, 100, 0, this.jumpTicks ? 1 : 0, 0, 0, P.playerFlags, 0, 0, 0];
    const fields = [this.snapTick, this.inputTick, input.length * 4, ...input, ...P.inputTail];
    this.send(sys(P.input, ...fields), false);
  }
}

async function main() {
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
  const bots = [];
  setInterval(() => {
    const now = performance.now();
    for (const bot of bots) bot.update(now);
  }, 1);

  const joined = () => bots.filter((bot) => bot.snapTick).length;
  while (joined() < PLAYERS) {
    if (performance.now() > JOIN_LIMIT_MS) fail(`only ${joined()} bots joined`);
    if (bots.length < PLAYERS) bots.push(new Bot(bots.length));
    await sleep(20);
  }
  await sleep(WARMUP_MS);

  const observers = bots.map((bot) => bot.observer).filter(Boolean);
  totals = newTotals();
  for (const bot of bots) bot.snapshots = 0;
  for (const observer of observers) observer.reset();
  const began = performance.now();
  console.log('start');
  await sleep(opts.seconds * 1000);
  console.log(JSON.stringify({
    ...totals,
    seconds: (performance.now() - began) / 1000,
    rtt_ms: Math.min(...bots.map((bot) => bot.rtt)),
    fewest_snapshots: Math.min(...bots.map((bot) => bot.snapshots)),
    fewest_visible: Math.min(...observers.map((observer) => observer.fewestVisible)),
    paths_px: [...observers[0].tracks.values()].map((track) => track.path),
  }));
  process.exit(0);
}

main();
