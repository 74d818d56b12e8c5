// The module that Emscripten writes. c/page.h, c/review/review.h and whirl.h say what each call does.
declare module "whirl-wasm" {
  type Call = (...numbers: number[]) => number;
  type PageCall =
    | "load" | "names_files" | "trial_step" | "load_in_background" | "world" | "resize" | "input"
    | "stick" | "input_waits" | "step" | "next_step" | "revision" | "draw" | "drop_renderer" | "get"
    | "observe" | "title" | "description" | "is_over_sensor" | "wants_keys" | "navigation"
    | "viewpoint_description" | "bound_viewpoint" | "go_to" | "look" | "show_looks" | "mix";
  type HeadsetCall = "begin" | "move" | "turn" | "aim" | "teleport" | "follow" | "view";
  type WorldCall = "error" | "send" | "gesture" | "set_navigation" | "button";
  // Only the review page has these, and it has the headset's "view" alone.
  type ReviewCall =
    | "prepare" | "state" | "clips" | "play" | "shuttle" | "change_speed" | "go" | "mark" | "set_voice"
    | "sound_restarts" | "peak" | "reset_eye" | "look_as" | "show_grid" | "note_at" | "project" | "window"
    | "opening_clip" | "sees_as" | "follow_character" | "gate";
  type ReviewHeadsetCall = "place" | "handle" | "reach" | "note" | "locate";
  type Name =
    | `_wh_page_${PageCall}` | `_wh_headset_${HeadsetCall}` | `_whirl_world_${WorldCall}`
    | `_wh_review_${ReviewCall}` | `_wh_review_headset_${ReviewHeadsetCall}` | "_wh_notes_begin" | "_wh_notes_record"
    | "_malloc" | "_free" | "_wh_buffer_extend" | "_wh_workers_put_off" | "_wh_workers_resume";

  export type Imports = Record<string, (...numbers: number[]) => unknown>;

  export interface Module extends Record<Name, Call> {
    page: Imports;
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAPU32: Uint32Array;
    HEAPF32: Float32Array;
    HEAPF64: Float64Array;
    UTF8ToString(pointer: number): string;
    stringToUTF8(text: string, pointer: number, size: number): void;
    lengthBytesUTF8(text: string): number;
    FS: {
      mkdirTree(path: string): void;
      chdir(path: string): void;
      writeFile(path: string, bytes: Uint8Array): void;
    };
    GL: {
      framebuffers: (WebGLFramebuffer | null)[];
      getNewId(table: unknown[]): number;
      registerContext(gl: WebGL2RenderingContext, attributes: object): number;
      makeContextCurrent(handle: number): void;
    };
  }

  export default function create(settings: object): Promise<Module>;
}
