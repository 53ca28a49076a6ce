// What the build puts in front of these scripts.

/** A module's bindings. The page calls `start`, and the workers call `answer`. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  start(book: string): Promise<void>;
  answer(request: Uint8Array): Uint8Array;
};

/** For the service worker: the site's version, and the paths of its assets. */
declare const VERSION: string;
declare const FILES: string[];
