// Wires the scripts to the two custom elements, ui/browser.js and ui/table/board.js.
import { Board } from "./board.js";
import { drawFace } from "./cards.js";
import { connected, installOfflinePage, watchConnection } from "./connection.js";
import { download, downloadItem, fileChunk, watchFiles } from "./files.js";
import { element, notify, prefer, preferences, root, words } from "./page.js";
import * as shelf from "./shelf.js";

const COOKIE = "gin-language";

/** The server renders the words, so it needs the chosen language with each request. */
function applyLanguage() {
  const cookie = () => document.cookie.match(`${COOKIE}=(\\w+)`)?.[1] ?? "auto";
  const wanted = /^\w+$/.test(preferences.language) ? preferences.language : "auto";
  const before = cookie();
  document.cookie = `${COOKIE}=${wanted}; path=${root.pathname}; SameSite=Lax; max-age=${wanted === "auto" ? 0 : 3e7}`;
  if (cookie() !== before) location.reload();
}

function decorate() {
  for (const fan of document.querySelectorAll(".fan:empty")) {
    for (const index of [19, 32, 49, 24, 12]) drawFace(element("div", "card", fan), index);
  }
  for (const time of document.querySelectorAll("time[data-time]:empty")) {
    time.textContent = new Date(time.dataset.time * 1000).toLocaleDateString(words.language, { dateStyle: "medium" });
  }
}

function start(translated, tell) {
  Object.assign(words, translated);
  document.documentElement.lang = words.language;
  applyLanguage();
  watchFiles(tell);
  addEventListener("preferences", () => {
    applyLanguage();
    if (connected()) tell("preferences", { ...preferences });
  });
  addEventListener("storage", ({ key }) => connected() && !/:(orders|seals)$/.test(key) && tell("changed", key));
  addEventListener("hashchange", () => location.reload());
  document.addEventListener("click", ({ target }) => {
    const path = target.closest("[data-go]")?.dataset.go;
    if (path) location.assign(new URL(path.slice(1), root));
  });
  // NiceGUI opens the socket once everything is mounted.
  queueMicrotask(() => {
    decorate();
    if (!document.querySelector(".board")) {
      new MutationObserver(decorate).observe(document.body, { childList: true, subtree: true });
    }
    watchConnection(tell);
    window.socket.on("connect", () => tell("hello", { preferences: { ...preferences }, fragment: location.hash.slice(1) }));
    setTimeout(installOfflinePage, 1000);
  });
}

function write(key, text) {
  const written = shelf.write(key, text);
  if (key === window.ginPreferences.key) window.ginPreferences.load();
  return written;
}

const dropFragment = () => history.replaceState(null, "", location.pathname);

window.ginRummy = {
  Board,
  start,
  calls: { ...shelf, write, download, downloadItem, dropFragment, fileChunk, notify, prefer },
};
