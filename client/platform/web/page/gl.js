// WebGL 2, for canvas_web.c. A sheet is a texture, which C knows by a number.

/** canvas_web.c has the same two numbers, and the layout of a vertex. */
const BATCH_QUADS = 4096;
const BATCH_SHEETS = 8;
const VERTEX_BYTES = 40;

const UNITS = Array.from({ length: BATCH_SHEETS }, (_, unit) => unit);

// C's 0xAARRGGBB lies in memory as blue, green, red and alpha: hence each `.bgra`.
const VERTEX_SHADER = `#version 300 es
uniform vec2 canvasSize;
layout(location = 0) in vec4 placeAndUv;
layout(location = 1) in vec4 uvBoundsIn;
layout(location = 2) in vec4 tintIn;
layout(location = 3) in float unitIn;
out vec2 uv;
flat out vec4 uvBounds;
flat out vec4 tint;
flat out int unit;
void main() {
  gl_Position = vec4((placeAndUv.xy / canvasSize - 0.5) * vec2(2, -2), 0, 1);
  uv = placeAndUv.zw;
  uvBounds = uvBoundsIn;
  tint = tintIn.bgra;
  unit = int(unitIn);
}`;

// A shader may pick a sampler only by a constant.
const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D sheets[${BATCH_SHEETS}];
in vec2 uv;
flat in vec4 uvBounds;
flat in vec4 tint;
flat in int unit;
out vec4 color;
void main() {
  vec2 at = clamp(uv, uvBounds.xy, uvBounds.zw);
  vec4 texel = vec4(1);
  ${UNITS.map((i) => `if (unit == ${i}) texel = textureLod(sheets[${i}], at, 0.0);`).join("\n")}
  color = texel.bgra * tint;
}`;

/** @param {WebGL2RenderingContext} gl */
function useProgram(gl) {
  const program = gl.createProgram();
  const sources = new Map([
    [Number(gl.VERTEX_SHADER), VERTEX_SHADER],
    [Number(gl.FRAGMENT_SHADER), FRAGMENT_SHADER],
  ]);
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    if (!shader) return null; // the context is lost
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`This browser's WebGL cannot draw the game: ${gl.getProgramInfoLog(program)}`);
  }
  gl.useProgram(program);
  gl.uniform1iv(gl.getUniformLocation(program, "sheets"), UNITS);
  return gl.getUniformLocation(program, "canvasSize");
}

/** @param {WebGL2RenderingContext} gl */
function bindBuffers(gl) {
  const corners = [0, 1, 2, 2, 1, 3];
  const indices = new Uint16Array(BATCH_QUADS * corners.length).map(
    (_, i) => 4 * Math.floor(i / corners.length) + corners[i % corners.length]);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.vertexAttribPointer(0, 4, gl.FLOAT, false, VERTEX_BYTES, 0);
  gl.vertexAttribPointer(1, 4, gl.FLOAT, false, VERTEX_BYTES, 16);
  gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 32);
  gl.vertexAttribPointer(3, 1, gl.UNSIGNED_BYTE, false, VERTEX_BYTES, 36);
  for (const attribute of [0, 1, 2, 3]) gl.enableVertexAttribArray(attribute);
}

/**
 * Sets all the state that stays for the life of a context.
 * @param {WebGL2RenderingContext} gl
 */
function setUp(gl) {
  bindBuffers(gl);
  gl.enable(gl.BLEND);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  return { canvasSize: useProgram(gl), longestSide: Number(gl.getParameter(gl.MAX_TEXTURE_SIZE)) };
}

/**
 * Throws an Error with a sentence for the player if the browser has no WebGL 2.
 * @param {() => ArrayBuffer} memory
 * @param {HTMLCanvasElement} canvas
 */
export function glImports(memory, canvas) {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) {
    throw new Error("This browser has no WebGL 2, which the game needs. " +
      "Turn on hardware acceleration in its settings, or try another browser.");
  }
  /** @type {Map<number, WebGLTexture>} */
  const sheets = new Map();
  let lastSheet = 0;
  let context = setUp(gl);
  let lostSheets = false;

  // A phone takes the context from a tab in the background. Every call on it then does nothing, and
  // the browser gives it back, empty, only if this event is cancelled.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    sheets.clear();
    lostSheets = true;
    context = setUp(gl);
  });

  return {
    /**
     * Starts a frame, and writes the canvas's width and height. Returns whether every sheet has
     * been lost since the last frame.
     * @param {number} size
     */
    begin(size) {
      new Int32Array(memory(), size, 2).set([canvas.width, canvas.height]);
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.uniform2f(context.canvasSize, canvas.width, canvas.height);
      const lost = lostSheets;
      lostSheets = false;
      return lost;
    },

    /**
     * Returns 0 if it is too large.
     * @param {number} width
     * @param {number} height
     */
    createSheet(width, height) {
      if (Math.max(width, height) > context.longestSide) return 0;
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      sheets.set(++lastSheet, texture);
      return lastSheet;
    },

    /** @param {number} sheet */
    destroySheet(sheet) {
      gl.deleteTexture(sheets.get(sheet) ?? null);
      sheets.delete(sheet);
    },

    /**
     * @param {number} sheet
     * @param {number} x
     * @param {number} y
     * @param {number} width
     * @param {number} height
     * @param {number} pixels
     * @param {number} stride the pixels from one row to the next
     */
    upload(sheet, x, y, width, height, pixels, stride) {
      gl.bindTexture(gl.TEXTURE_2D, sheets.get(sheet) ?? null);
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, stride);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE,
        new Uint8Array(memory()), pixels);
    },

    /**
     * One draw call.
     * @param {number} vertices four for each quad
     * @param {number} quads
     * @param {number} bound the sheet for each texture unit
     * @param {number} count of those
     */
    draw(vertices, quads, bound, count) {
      const units = new Int32Array(memory(), bound, count);
      for (const unit of UNITS) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        // A unit that is not needed gets the first sheet, as some browsers warn of an empty one.
        gl.bindTexture(gl.TEXTURE_2D, sheets.get(units[unit < count ? unit : 0]) ?? null);
      }
      const bytes = new Uint8Array(memory(), vertices, 4 * quads * VERTEX_BYTES);
      gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW);
      gl.drawElements(gl.TRIANGLES, 6 * quads, gl.UNSIGNED_SHORT, 0);
    },
  };
}
