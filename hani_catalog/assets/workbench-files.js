// Files in and out of the page, and the browser's own store for the draft.

/** Each dropped file with its path, down through any folders. Call it before the drop event ends. */
export async function droppedFiles(transfer) {
  const loose = [...transfer.files].map((file) => [file.name, file]);
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return loose;
  return (await Promise.all(entries.map(filesBelow))).flat();
}

async function filesBelow(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesBelow))));
  }
}

export function saveFile({ name, content }) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([content])) });
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Sites that share a host, as on GitHub Pages, share their storage too.
export const DRAFT_KEY = `hani-catalog workbench ${new URL(".", location.href).pathname}`;
let database;

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function drafts(mode) {
  if (!database) {
    const opening = indexedDB.open("hani-catalog-workbench");
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
    database = settled(opening);
  }
  return (await database).transaction("drafts", mode).objectStore("drafts");
}

export async function keptDraft() {
  return settled((await drafts("readonly")).get(DRAFT_KEY));
}

export async function keepDraft(bytes) {
  const store = await drafts("readwrite");
  store.put(bytes, DRAFT_KEY);
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}
