/**
 * Reads this origin's web storage, after adding the given items to it.
 * @param {Record<string, {name: string, value: string}[] | null>} added
 */
(added) => {
  /** @type {(storage: Storage, items: (typeof added)[string]) => object[]} */
  const exchange = (storage, items) => {
    for (const { name, value } of items ?? []) storage.setItem(name, value);
    return Array.from({ length: storage.length }, (_, i) => {
      const name = storage.key(i) ?? "";
      return { name, value: storage.getItem(name) ?? "" };
    });
  };
  return {
    origin: globalThis.origin,
    localStorage: exchange(localStorage, added.localStorage),
    sessionStorage: exchange(sessionStorage, added.sessionStorage),
  };
}
