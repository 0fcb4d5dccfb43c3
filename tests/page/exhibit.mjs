// Runs in the browser: the exhibit's module on the page's own drawing, text and sound.
import { glImports } from "./gl.js";
import { glyphImports, loadFont } from "./glyphs.js";
import { soundImports } from "./sound.js";
import { unicodeImports } from "./unicode.js";

export async function openExhibit(players, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  document.body.append(canvas);
  const memory = () => c.memory.buffer;
  const imports = {
    gl: glImports(memory, canvas),
    glyphs: glyphImports(memory),
    sound: soundImports(memory),
    unicode: unicodeImports(memory),
  };
  const module = await WebAssembly.compileStreaming(fetch("exhibit.wasm"));
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => { throw new Error(`${from}.${name} was called`); };
  }
  await loadFont();
  const c = (await WebAssembly.instantiate(module, imports)).exports;
  c._initialize();
  c.exhibit_open(players);

  // Counted on WebGL itself, so that no way of drawing escapes it.
  const gl = canvas.getContext("webgl2");
  const counter = { calls: 0, skip: false };
  for (const name of Object.keys(WebGL2RenderingContext.prototype)) {
    if (!/^draw(Arrays|Elements|Range)/.test(name)) continue;
    const draw = gl[name].bind(gl);
    gl[name] = (...values) => {
      counter.calls++;
      if (!counter.skip) draw(...values);
    };
  }

  /** Red, green, blue and alpha, from the top row down. Call it in the task that drew. */
  function pixels() {
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, width, height).data;
  }

  return {
    c, canvas, gl, pixels,

    /** Plays and draws. Only every 100th frame is filled in, as software WebGL is slow. */
    measure(frames) {
      return Array.from({ length: frames }, (_, frame) => {
        c.exhibit_play(1);
        Object.assign(counter, { calls: 0, skip: frame % 100 !== 0 });
        const start = performance.now();
        c.exhibit_draw();
        counter.skip = false;
        return { calls: counter.calls, ms: performance.now() - start };
      });
    },

    drawText(text) {
      new Uint8Array(memory(), c.exhibit_text()).set(new TextEncoder().encode(`${text}\0`));
      c.exhibit_draw_text();
      return pixels();
    },

    textTrial(seed) {
      const bytes = new Uint8Array(memory(), c.text_trial(seed));
      return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    },
  };
}

/** Makes the next AudioContext one that renders into memory. Returns what starts the rendering. */
export function recordSound(seconds) {
  const context = new OfflineAudioContext(2, seconds * 48000, 48000);
  Object.defineProperty(context, "state", { value: "running" });
  window.AudioContext = function () { return context; };
  return async () => {
    const sound = await context.startRendering();
    return [sound.getChannelData(0), sound.getChannelData(1)];
  };
}
