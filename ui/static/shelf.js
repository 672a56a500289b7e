// localStorage, which may be blocked or full, and which other tabs write too.
const PREFIX = "gin-rummy:";
const LONGEST_MESSAGE = 900_000; // bytes
const SETTLE_MS = 25; // for a write to reach the other tabs' copies of localStorage
const LOCK_WAIT_MS = 300;

// By key: what the server last saw (`text`, `version`) and what storage held then. They differ if saving fails.
const known = new Map();

export function get(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function getJson(key) {
  try {
    return JSON.parse(get(key)) ?? {};
  } catch {
    return {};
  }
}

export function put(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Keep a small value for each of the last few tables. */
export function remember(name, table, value) {
  const others = Object.entries(getJson(PREFIX + name)).filter(([key]) => key !== table);
  put(PREFIX + name, JSON.stringify(Object.fromEntries([...others.slice(-15), [table, value]])));
}

export const recall = (name, table) => getJson(PREFIX + name)[table];

export function read(key, longest) {
  const stored = get(key);
  const before = known.get(key);
  const text = before && before.stored === stored ? before.text : stored;
  const version = (before?.version ?? 0) + 1;
  known.set(key, { text, stored, version });
  const tooLarge = text !== null && (text.length > longest || new Blob([JSON.stringify(text)]).size > LONGEST_MESSAGE);
  return { text: tooLarge ? null : (text?.toWellFormed?.() ?? text), version, tooLarge };
}

function swapNow(key, version, keep, tail) {
  const before = known.get(key);
  if (before?.version !== version || before.stored !== get(key)) return "changed";
  const text = (before.text ?? "").slice(0, keep) + tail;
  const saved = put(key, text);
  known.set(key, { text, stored: saved ? text : before.stored, version: version + 1 });
  return saved ? "saved" : "unsaved";
}

let holding = null; // the timer that ends this tab's hold on the lock
let release;

/** Compare and write. Tabs take turns where the browser has locks; plain http has none. */
export async function swap(...change) {
  if (holding === null && navigator.locks) {
    await new Promise((granted) => {
      const hold = () => new Promise((done) => granted((release = done)));
      navigator.locks.request(PREFIX, { signal: AbortSignal.timeout?.(LOCK_WAIT_MS) }, hold).catch(granted);
    });
  }
  holding ??= setTimeout(() => {
    holding = null;
    release?.();
  }, SETTLE_MS);
  return swapNow(...change);
}

export function setAside(key) {
  const text = get(key);
  if (text === null) return true;
  localStorage.removeItem(key);
  return put(`${key}:set-aside:${Date.now()}`, text) || !put(key, text);
}

export const remove = (...keys) => keys.forEach((key) => localStorage.removeItem(key));
