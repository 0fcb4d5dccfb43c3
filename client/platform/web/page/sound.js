// WebAudio, for speaker_web.c. It plays only buffers, because a page from plain http has no
// AudioWorklet.

/** A browser lets sound start during one of these. Browsers differ on which of them count. */
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend"];

/** How far ahead music starts after a gap, so that its first samples are not already late. */
const MUSIC_LEAD_S = 0.05;
const GAIN_SLIDE_S = 0.01;

/** A sum is left as it is up to KNEE, and is rounded off from there towards full scale. */
const KNEE = 0.7;
const LOUDEST_SUM = 8;

/** @param {number} value */
function softened(value) {
  const over = Math.max(Math.abs(value) - KNEE, 0);
  return value - Math.sign(value) * (over - (1 - KNEE) * Math.tanh(over / (1 - KNEE)));
}

/**
 * Clips go into `mix`, whose gain is the volume, and music into `music`. A curve rounds off the
 * peaks, because Firefox's compressor turned even a lone sound far down.
 * @param {AudioContext} context
 */
function createMixer(context) {
  const music = new GainNode(context);
  const mix = new GainNode(context);
  const half = 4096;
  const curve = new Float32Array(2 * half + 1).map(
    (_, i) => softened(LOUDEST_SUM * (i - half) / half));
  music
    .connect(mix)
    .connect(new GainNode(context, { gain: 1 / LOUDEST_SUM }))
    .connect(new WaveShaperNode(context, { curve }))
    .connect(context.destination);
  return { context, mix, music };
}

/** @param {() => ArrayBuffer} memory */
export function soundImports(memory) {
  /** @type {ReturnType<typeof createMixer> | undefined} */
  let mixer;
  /** @type {AudioBuffer[]} */
  const clips = [];
  /** @type {number[][]} for each bus, the time at which each of its voices ends */
  const buses = [];
  const gains = { all: 1, music: 1 };
  let sampleRate = 0;
  let voicesPerBus = 0;
  /** In samples of the context's clock, so that each buffer starts exactly where the last ends. */
  let musicEnd = 0;

  /** The mixer, if it can be heard. A suspended one would save sounds up and play them later. */
  const running = () => (mixer?.context.state === "running" ? mixer : undefined);

  // It keeps listening, because a phone suspends sound again for a call or a locked screen.
  function start() {
    if (!mixer) {
      mixer = createMixer(new AudioContext({ sampleRate }));
      mixer.mix.gain.value = gains.all;
      mixer.music.gain.value = gains.music;
    }
    // It fails if there is no device, and the next gesture tries again.
    if (!running()) mixer.context.resume().catch(() => {});
  }

  return {
    /**
     * Returns whether the browser has sound at all.
     * @param {number} rate
     * @param {number} voices
     */
    open(rate, voices) {
      if (typeof AudioContext === "undefined") return false;
      sampleRate = rate;
      voicesPerBus = voices;
      for (const gesture of GESTURES) addEventListener(gesture, start, { capture: true });
      return true;
    },

    /**
     * @param {number} all
     * @param {number} music
     */
    setGains(all, music) {
      Object.assign(gains, { all, music });
      mixer?.mix.gain.setTargetAtTime(all, mixer.context.currentTime, GAIN_SLIDE_S);
      mixer?.music.gain.setTargetAtTime(music, mixer.context.currentTime, GAIN_SLIDE_S);
    },

    /**
     * @param {number} clip
     * @param {number} samples
     * @param {number} length
     */
    load(clip, samples, length) {
      clips[clip] = new AudioBuffer({ length, sampleRate });
      clips[clip].copyToChannel(new Float32Array(memory(), samples, length), 0);
    },

    /**
     * As speaker_play in speaker.h.
     * @param {number} clip
     * @param {number} bus
     * @param {number} gain
     * @param {number} pan
     */
    play(clip, bus, gain, pan) {
      const heard = running();
      if (!heard) return;
      const { context, mix } = heard;
      buses[bus] = (buses[bus] ?? []).filter((end) => end > context.currentTime);
      if (buses[bus].length >= voicesPerBus) return;
      buses[bus].push(context.currentTime + clips[clip].duration);
      const source = new AudioBufferSourceNode(context, { buffer: clips[clip] });
      // Our pan shares out the power evenly along its range, and the panner's an angle.
      const panner = new StereoPannerNode(context, { pan: Math.asin(pan) / (Math.PI / 2) });
      source.connect(new GainNode(context, { gain })).connect(panner).connect(mix);
      source.start();
    },

    /** The samples of music that have yet to play, or -1 while nothing can be heard. */
    queuedMusic() {
      const heard = running();
      return heard ? Math.max(0, musicEnd - heard.context.currentTime * sampleRate) : -1;
    },

    /**
     * @param {number} samples left and right in turn
     * @param {number} length
     */
    queueMusic(samples, length) {
      if (!mixer) return;
      const { context, music } = mixer;
      const both = new Float32Array(memory(), samples, 2 * length);
      const buffer = new AudioBuffer({ length, sampleRate, numberOfChannels: 2 });
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let i = 0; i < length; i++) channel[i] = both[2 * i + side];
      }
      if (musicEnd <= context.currentTime * sampleRate) {
        musicEnd = Math.ceil((context.currentTime + MUSIC_LEAD_S) * sampleRate);
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(music);
      source.start(musicEnd / sampleRate);
      musicEnd += length;
    },
  };
}
