// What a visitor has made on one shot, in IndexedDB. A key is [shot, kind, name].

const STORE = "items";
const AUTHOR = ["", "setting", "author"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  /** @param {string} shot */
  constructor(shot) {
    this.shot = shot;
  }

  /**
   * Runs one transaction, to its end.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<T> | T} work
   */
  async #transact(mode, work) {
    this.#database ??= (async () => {
      const request = indexedDB.open("whirl-review", 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      return resultOf(request);
    })();
    const transaction = (await this.#database).transaction(STORE, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore(STORE)), ended]))[0];
  }

  /** @param {"note" | "file"} kind @returns {Promise<Map<string, any>>} */
  all(kind) {
    const range = IDBKeyRange.bound([this.shot, kind], [this.shot, kind, []]);
    return this.#transact("readonly", async (store) => {
      const [keys, values] = await Promise.all([
        resultOf(store.getAllKeys(range)),
        resultOf(store.getAll(range)),
      ]);
      return new Map(keys.map((key, i) => [/** @type {string[]} */ (key)[2], values[i]]));
    });
  }

  /**
   * Stores a note together with its recordings.
   * @param {string} id
   * @param {(stored: any) => object} update It is given what another tab may have stored.
   * @param {[string, Uint8Array][]} files
   */
  put(id, update, files) {
    return this.#transact("readwrite", async (store) => {
      const key = [this.shot, "note", id];
      store.put(update(await resultOf(store.get(key))), key);
      for (const [name, bytes] of files) store.put(bytes, [this.shot, "file", name]);
    });
  }

  /** @returns {Promise<string | undefined>} The visitor's name, which holds for all shots. */
  author() {
    return this.#transact("readonly", (store) => resultOf(store.get(AUTHOR)));
  }

  /** @param {string} name */
  setAuthor(name) {
    return this.#transact("readwrite", (store) => void store.put(name, AUTHOR));
  }
}
