// Text records in IndexedDB, kept in step between tabs. Each has a revision, so that a tab can't
// overwrite what it hasn't seen.

/** @typedef {{key: string, revision: number, text: string}} StoredRecord */

/* exported edgebookStorage */
const edgebookStorage = (() => {
  const STORE = "records";
  /** @type {Promise<IDBDatabase> | undefined} */
  let connection;
  /** @type {BroadcastChannel | undefined} */
  let channel;
  let databaseName = "";
  let askedToPersist = false;
  let cleared = false;
  let onLost = () => {};

  function connect() {
    connection ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(databaseName);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const database = request.result;
        database.onclose = database.onversionchange = () => {
          database.close();
          connection = undefined;
          onLost();
        };
        resolve(database);
      };
    });
    connection.catch(() => (connection = undefined));
    return connection;
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore, fail: (error: unknown) => void) => void} act
   */
  async function transact(mode, act) {
    const transaction = (await connect()).transaction(STORE, mode);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      act(transaction.objectStore(STORE), reject);
    });
  }

  /**
   * @param {IDBValidKey} key
   * @param {any} value
   * @returns {StoredRecord}
   */
  function record(key, value) {
    const text = typeof value?.text === "string" ? value.text : String(JSON.stringify(value));
    return { key: String(key), revision: Number(value?.revision) || 0, text };
  }

  async function readAll() {
    /** @type {StoredRecord[]} */
    let records = [];
    await transact("readonly", (store) => {
      const keys = store.getAllKeys();
      const values = store.getAll();
      values.onsuccess = () => (records = keys.result.map((key, at) => record(key, values.result[at])));
    });
    return records;
  }

  return {
    /**
     * @param {string} name
     * @param {(record: StoredRecord) => void} onChange
     * @param {() => void} whenLost
     */
    open(name, onChange, whenLost) {
      [databaseName, onLost] = [name, whenLost];
      channel = new BroadcastChannel(name);
      channel.onmessage = ({ data }) => (data ? onChange(data) : location.reload());
      // A tab that was frozen in the background has missed its messages.
      document.addEventListener("visibilitychange", () => {
        if (!document.hidden) readAll().then((records) => records.forEach((one) => onChange(one)), onLost);
      });
      return readAll();
    },

    /**
     * Resolves to the record that is now stored: another tab's, if that is newer than `seen`.
     * @param {string} key
     * @param {string} text
     * @param {number} seen
     */
    async write(key, text, seen) {
      let stored = { key, revision: Date.now(), text };
      if (cleared) return stored;
      await transact("readwrite", (store, fail) => {
        const request = store.get(key);
        request.onsuccess = () => {
          const before = record(key, request.result);
          if (before.revision > seen) {
            stored = before;
            return;
          }
          stored.revision = Math.max(stored.revision, before.revision + 1);
          try {
            store.put({ revision: stored.revision, text }, key);
            store.transaction.commit();
          } catch (error) {
            fail(error);
          }
        };
      });
      channel?.postMessage(stored);
      if (!askedToPersist && key.startsWith("work:")) {
        askedToPersist = true;
        navigator.storage?.persist?.().catch(() => {});
      }
      return stored;
    },

    /** Erases everything, and restarts every tab that shows it. */
    async clear() {
      cleared = true;
      await transact("readwrite", (store) => store.clear()).catch((error) => {
        cleared = false;
        throw error;
      });
      channel?.postMessage(null);
      location.reload();
    },
  };
})();
