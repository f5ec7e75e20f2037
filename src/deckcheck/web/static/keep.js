// Work that survives a reload. It stays in this browser, apart for each folder of a host.
const place = `deckcheck ${new URL(".", location.href).pathname}`;

/** Small values, which are needed at once. @template T @param {string} key @param {T} otherwise @returns {T} */
export function remembered(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`${place} ${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`${place} ${key}`, JSON.stringify(value));
  } catch {
    dispatchEvent(new Event("unkept"));
  }
}

/** @param {(store: IDBObjectStore) => IDBRequest} use @returns {Promise<any>} */
function withFiles(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(place);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = use(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

/** Files, which may be large. @template T @param {string} key @param {T} otherwise @returns {Promise<T>} */
export const kept = async (key, otherwise) =>
  (await withFiles((store) => store.get(key)).catch(() => null)) ?? otherwise;

/** @param {string} key @param {unknown} value */
export const keep = (key, value) =>
  withFiles((store) => store.put(value, key)).catch(() => dispatchEvent(new Event("unkept")));
