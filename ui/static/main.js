// Wires the scripts to the two custom elements, ui/browser.js and ui/board/board.js.
import { setQuery } from "./address.js";
import { Banner } from "./banner.js";
import { Board } from "./board.js";
import { drawFace } from "./cards.js";
import { connected, watchConnection } from "./connection.js";
import { play } from "./feedback.js";
import { download, downloadItem, watchFiles } from "./files.js";
import { carryOver, takeOver } from "./handover.js";
import * as importing from "./importing.js";
import { screenChanged } from "./input.js";
import { installOfflinePage } from "./offline-page.js";
import { element, notify, prefer, preferences, root, words } from "./page.js";
import { askToKeepStorage, markStorage } from "./persistence.js";
import { watchPush } from "./push.js";
import * as shelf from "./shelf.js";
import { prepareSpeech, showSpeech } from "./speech.js";

const COOKIE = "gin-language";
const banner = new Banner(words);
const cookie = () => document.cookie.match(`${COOKIE}=(\\w+)`)?.[1] ?? "auto";
const servedWith = cookie(); // noted now, since another tab may change it
let reloading = false;

/** The server renders the words, so it needs the chosen language with each request. */
function applyLanguage() {
  const wanted = /^\w+$/.test(preferences.language) ? preferences.language : "auto";
  document.cookie = `${COOKIE}=${wanted}; path=${root.pathname}; SameSite=Lax; max-age=${wanted === "auto" ? 0 : 3e7}`;
  if (cookie() === servedWith) return;
  reloading = true;
  location.reload();
}

function decorate() {
  for (const fan of document.querySelectorAll(".fan:empty")) {
    for (const index of [19, 32, 49, 24, 12]) drawFace(element("div", "card", fan), index);
  }
  for (const time of document.querySelectorAll("time[data-time]:empty")) {
    const style = "clock" in time.dataset ? { day: "numeric", month: "short", hour: "numeric", minute: "numeric" } : { dateStyle: "medium" };
    time.textContent = new Date(time.dataset.time * 1000).toLocaleString(words.language, style);
  }
}

/** An import writes hundreds of keys at once, and a table depends on one. */
function concernsThisPage(key) {
  const room = key?.match(/:room:(\w+)$/)?.[1];
  return room ? location.pathname.includes(room) : key === null || /:(same-device|computer|again|daily)$/.test(key);
}

function start(translated, tell) {
  Object.assign(words, translated);
  document.documentElement.lang = words.language;
  applyLanguage();
  markStorage();
  watchFiles(tell);
  watchPush(tell);
  if (!reloading && takeOver("imported")) notify(words.imported);
  addEventListener("preferences", () => {
    applyLanguage();
    if (connected()) tell("preferences", { ...preferences });
  });
  addEventListener("storage", ({ key }) => connected() && concernsThisPage(key) && tell("changed", key));
  // A frozen tab misses storage events.
  document.addEventListener("visibilitychange", () => !document.hidden && connected() && tell("changed"));
  addEventListener("hashchange", () => location.reload());
  document.addEventListener("click", ({ target }) => {
    const path = target.closest("[data-go]")?.dataset.go;
    if (path) location.assign(new URL(path.slice(1), root));
  });
  // NiceGUI opens the socket once everything is mounted.
  queueMicrotask(() => {
    decorate();
    prepareSpeech();
    screenChanged(true);
    if (!document.querySelector(".board")) {
      new MutationObserver(decorate).observe(document.body, { childList: true, subtree: true });
    }
    watchConnection({
      connect(again) {
        banner.setDown(false);
        tell("hello", { preferences: { ...preferences }, fragment: location.hash.slice(1) });
        if (again) tell("changed");
        dispatchEvent(new Event("resend"));
      },
      disconnect(noticedLate) {
        banner.setDown(true);
        if (noticedLate) banner.showNow();
      },
      ping() {
        if (document.querySelector(".porch")) tell("beat", document.hidden);
      },
      tooFast() {
        notify(words.tooFast);
        setTimeout(() => dispatchEvent(new Event("resend")), 1000);
      },
    });
    setTimeout(() => installOfflinePage(root, words), 1000);
  });
}

/** The backup's settings take effect only now, since another language reloads the page. */
function backupImported() {
  askToKeepStorage(true);
  window.ginPreferences.load();
  if (reloading) carryOver("imported", true);
  else notify(words.imported);
}

function swap(...change) {
  askToKeepStorage(false);
  return shelf.swap(...change);
}

function archive(...match) {
  askToKeepStorage(true);
  return shelf.archive(...match);
}

function seatKey(room, create) {
  if (create) askToKeepStorage(false);
  return shelf.seatKey(room, create);
}

function speak(text, side) {
  showSpeech(text, side);
  if (side === "far") play("turn");
}

const replacePath = (path) => history.replaceState(null, "", new URL(path.slice(1), root));

const calls = {
  ...shelf,
  ...importing,
  archive,
  backupImported,
  download,
  downloadItem,
  notify,
  prefer,
  replacePath,
  screenChanged,
  seatKey,
  setQuery,
  speak,
  swap,
};

/** The server waits for an answer for as long as the page lives, so a failure must give one too. */
async function call(name, args) {
  try {
    return (await calls[name](...args)) ?? null;
  } catch {
    return null;
  }
}

window.ginRummy = { Board, banner, start, call };
