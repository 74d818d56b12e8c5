// One instance of the compiled library, with a memory of its own.
import create from "whirl-wasm";
import { embeddedFile } from "./embedded.js";

/** @typedef {import("whirl-wasm").Module} Module */

const REASON_SIZE = 512;
const FOLDER = "/world";

/** @param {string} name */
export const runtimeUrl = (name) => new URL(name, import.meta.url).href;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** A file as it is, or unpacked if it is gzipped. @param {ArrayBuffer} bytes */
export const unpacked = async (bytes) =>
  new Uint8Array(bytes)[0] === 0x1f
    ? new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()
    : bytes;

async function compile() {
  let bytes = embeddedFile("runtime", Instance.file)?.buffer;
  if (!bytes) {
    const url = runtimeUrl(Instance.file);
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) throw new Error(`cannot fetch ${url}`);
    // Only a streamed module is kept compiled between visits.
    if (response.headers.get("Content-Type") === "application/wasm") {
      return WebAssembly.compileStreaming(response);
    }
    bytes = await response.arrayBuffer();
  }
  return WebAssembly.compile(await unpacked(bytes));
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

export class Instance {
  static file = "whirl.wasm";

  /** @param {Module} module */
  constructor(module) {
    this.c = module;
  }

  static async create() {
    const code = await (compiled ??= compile()).catch((error) => {
      compiled = undefined;
      throw error;
    });
    /** @type {Module} */
    const module = await new Promise((resolve, reject) => {
      /** @type {(imports: WebAssembly.Imports, done: (made: object) => void) => object} */
      const instantiateWasm = (imports, done) => {
        WebAssembly.instantiate(code, imports).then(done).catch(reject);
        return {};
      };
      create({ instantiateWasm }).then(resolve, reject);
    });
    return new Instance(module);
  }

  /** @param {WebGL2RenderingContext} gl */
  drawWith(gl) {
    this.c.GL.makeContextCurrent(this.c.GL.registerContext(gl, { majorVersion: 2 }));
    // By this, which Emscripten leaves there, the canvas would keep the instance's memory.
    Reflect.deleteProperty(gl.canvas, "GLctxObject");
  }

  /**
   * Puts files in the library's working folder, which is in memory.
   * @param {Iterable<[string, Uint8Array]>} files
   */
  addFiles(files) {
    const { FS } = this.c;
    FS.mkdirTree(FOLDER);
    FS.chdir(FOLDER);
    for (const [path, bytes] of files) {
      FS.mkdirTree(`${FOLDER}/${path.slice(0, path.lastIndexOf("/") + 1)}`);
      FS.writeFile(path, bytes);
    }
  }

  /** @param {number} size */
  allocate(size) {
    const pointer = this.c._malloc(size);
    if (!pointer) throw new Error("out of memory");
    return pointer;
  }

  /** @param {number} pointer */
  text(pointer) {
    return this.c.UTF8ToString(pointer);
  }

  /** @param {number} pointer @param {number} count */
  texts(pointer, count) {
    return Array.from({ length: count }, (_, i) => this.text(this.c.HEAPU32[pointer / 4 + i]));
  }

  /** @param {number} pointer @param {number} size */
  copyOut(pointer, size) {
    return this.c.HEAPU8.slice(pointer, pointer + size);
  }

  /**
   * Calls a function of the library. Strings and arrays of doubles are copied in for the call.
   * @param {(...numbers: number[]) => number} callee
   * @param {...(number | string | ArrayLike<number>)} values
   */
  call(callee, ...values) {
    /** @type {number[]} */
    const copies = [];
    try {
      return callee(
        ...values.map((value) => {
          if (typeof value === "number") return value;
          const isText = typeof value === "string";
          const size = isText ? this.c.lengthBytesUTF8(value) + 1 : 8 * value.length;
          const pointer = this.allocate(size);
          copies.push(pointer);
          if (isText) this.c.stringToUTF8(value, pointer, size);
          else this.setDoubles(pointer, value);
          return pointer;
        }),
      );
    } finally {
      for (const pointer of copies) this.c._free(pointer);
    }
  }

  /** @param {number} pointer @param {ArrayLike<number>} numbers */
  setDoubles(pointer, numbers) {
    this.c.HEAPF64.set(numbers, pointer / 8);
  }

  /**
   * @param {number} buffer A wh_buffer, which notes if memory ran out.
   * @param {Uint8Array} bytes
   */
  append(buffer, bytes) {
    const room = this.c._wh_buffer_extend(buffer, bytes.length);
    if (room) this.c.HEAPU8.set(bytes, room);
  }

  /**
   * @param {number} reason A wh_reason.
   * @param {string} text
   */
  setReason(reason, text) {
    this.c.stringToUTF8(text, reason, REASON_SIZE);
  }
}
