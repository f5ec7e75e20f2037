// Work that survives a reload. It stays in this browser, apart for each folder of a host.
const place = `deckcheck ${new URL(".", location.href).pathname}`;

/** Small values, which are needed at once: this tab's own, or else the last that any tab had. @template T @param {string} key @param {T} otherwise @returns {T} */
export function remembered(key, otherwise) {
  const name = `${place} ${key}`;
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(`${place} ${key}`, JSON.stringify(value));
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

/** Whether it was kept. @param {string} key @param {unknown} value */
export async function keep(key, value) {
  try {
    await withFiles((store) => store.put(value, key));
    return true;
  } catch {
    dispatchEvent(new Event("unkept"));
    return false;
  }
}

/** While no other tab does the same. Plain HTTP has no locks. @template T @param {() => Promise<T>} work */
export const alone = (work) => (navigator.locks ? navigator.locks.request(place, work) : work());
