// Starts the workers that run cells.

/* global edgebookAssets */
/* exported edgebookWorkers */
const edgebookWorkers = (() => {
  /** @param {string} name */
  async function create(name) {
    const address = edgebookAssets.manifest.assets[`${name}.js`];
    // A page opened from file:// may only start a worker from a blob.
    const script = address.startsWith("data:")
      ? URL.createObjectURL(new Blob([await edgebookAssets.text(`${name}.js`)], { type: "text/javascript" }))
      : address;
    const worker = new Worker(script);
    const module = edgebookAssets.compile(`${name}.wasm`);
    module.catch(() => worker.terminate());
    return { worker, module };
  }

  return {
    /**
     * @param {string} name `app` for the starter, or `full`
     * @param {() => void} onReady
     * @param {(reply: Uint8Array) => void} onReply
     * @param {(reason: string) => void} onDeath
     */
    start(name, onReady, onReply, onDeath) {
      const ready = create(name).then(async ({ worker, module }) => {
        worker.onmessage = ({ data }) => {
          if (data instanceof Uint8Array) onReply(data);
          else if (data.death) onDeath(data.death);
          else onReady();
        };
        worker.onerror = (event) => {
          event.preventDefault();
          onDeath(event.message ?? "its script couldn't be loaded");
        };
        worker.postMessage(await module);
        return worker;
      });
      ready.catch((error) => onDeath(error.message));
      const ignore = () => {};
      return {
        /** @param {Uint8Array} request */
        send: (request) => void ready.then((worker) => worker.postMessage(request), ignore),
        stop: () => void ready.then((worker) => worker.terminate(), ignore),
      };
    },
  };
})();
