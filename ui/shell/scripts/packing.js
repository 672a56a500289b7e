// Hands the server a chosen file, or this browser's storage, compressed and in parts.
const PREFIX = "gin-rummy:";
const HEAD_BYTES = 512; // enough to tell a photo from a backup

let file = new Blob();
/** @type {Record<string, Blob>} */
const packed = {};

/**
 * @param {Blob} blob
 * @returns {Promise<string | null>} null if the file can no longer be read
 */
function base64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.error ? null : (`${reader.result}`.split(",")[1] ?? ""));
    reader.readAsDataURL(blob);
  });
}

/** @param {Blob} chosen */
export async function choose(chosen) {
  file = chosen;
  return { size: file.size, head: await base64(file.slice(0, HEAD_BYTES)) };
}

/** @returns {string[]} the game's; none if storage is blocked */
export function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/**
 * Gives the size. Records shrink to a fifth or less.
 * @param {"file" | "storage"} what
 */
export async function pack(what) {
  const items = () => Object.fromEntries(storedKeys().map((key) => [key, localStorage.getItem(key)]));
  const source = what === "file" ? file : new Blob([JSON.stringify(items())]);
  packed[what] = await new Response(source.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return packed[what].size;
}

/**
 * @param {string} what
 * @param {number} start
 * @param {number} size
 */
export const packedPart = (what, start, size) => base64(packed[what].slice(start, start + size));
