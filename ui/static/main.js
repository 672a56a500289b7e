// Wires the scripts to the two custom elements, ui/browser.js and ui/table/board/board.js.
import { markAbilities } from "../shell/scripts/abilities.js";
import { setQuery, watchBack } from "../shell/scripts/address.js";
import { closeDialogsOnBack } from "../shell/scripts/back-button.js";
import { Banner } from "../shell/scripts/banner.js";
import { CardTable } from "../table/board/card-table.js";
import { Drag } from "./drag.js";
import { celebrate, keepAwake } from "./feedback.js";
import { keepFocus, watchKeys } from "./keys.js";
import { SealCheck } from "./seal.js";
import { connected, watchConnection } from "../shell/scripts/connection.js";
import { Failure } from "../shell/scripts/failure.js";
import { CardFigure, Portrait } from "../shell/scripts/figures.js";
import { download, downloadItem, watchFiles } from "./files.js";
import { pack, packedPart, storedKeys } from "../shell/scripts/packing.js";
import { screenChanged } from "../shell/scripts/input.js";
import { whenVisible } from "../shell/scripts/looking.js";
import { installOfflinePage } from "../shell/scripts/offline-page.js";
import { dismiss, dismissIfPassing, notify } from "../shell/scripts/messages.js";
import { prefer, preferences, root, words } from "./page.js";
import * as shelf from "./shelf.js";
import { play } from "../shell/scripts/sounds.js";

const banner = new Banner(words);
const failure = new Failure(words, root);
const cookies = () => ["gin-language", "gin-courts"].map((name) => document.cookie.match(`${name}=(\\w+)`)?.[1]).join();
const servedWith = cookies(); // noted now, since another tab may change them
const features = []; // each feature's script adds what it does once the page is mounted

/** The server renders the words, so it needs the chosen language with each request. */
function applyLanguage() {
  const language = /^\w+$/.test(preferences.language) ? preferences.language : "auto";
  for (const [name, wanted] of [["gin-language", language], ["gin-courts", preferences.englishCourts ? "english" : "auto"]]) {
    document.cookie = `${name}=${wanted}; path=${root.pathname}; SameSite=Lax; max-age=${wanted === "auto" ? 0 : 3e7}`;
  }
  if (cookies() !== servedWith) location.reload();
}

function decorate() {
  for (const time of document.querySelectorAll("time[data-time]:empty")) {
    const style = "clock" in time.dataset ? { day: "numeric", month: "short", hour: "numeric", minute: "numeric" } : { dateStyle: "medium" };
    time.textContent = new Date(time.dataset.time * 1000).toLocaleString(words.language, style);
  }
}

const concernsThisPage = (key) => key === null || /:(same-device|computer|again|pad)$/.test(key);

function start(translated, tell) {
  Object.assign(words, translated);
  document.documentElement.lang = words.language;
  applyLanguage();
  markAbilities();
  watchFiles(tell);
  watchBack(() => tell("uncover"));
  closeDialogsOnBack();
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
    for (const feature of features) feature(tell);
    screenChanged(true);
    if (!document.querySelector(".board")) {
      new MutationObserver(decorate).observe(document.body, { childList: true, subtree: true });
    }
    watchConnection({
      connect(again) {
        banner.setDown(false);
        tell("hello", { preferences: { ...preferences }, fragment: location.hash.slice(1), keys: storedKeys().sort().slice(0, 200), minutesFromUtc: -new Date().getTimezoneOffset() });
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

const replacePage = (path) => location.replace(new URL(path.slice(1), root));
const replacePath = (path) => history.replaceState(null, "", new URL(path.slice(1), root));

const calls = {
  ...shelf,
  download,
  downloadItem,
  loadPreferences: window.ginPreferences.load,
  notify,
  pack,
  packedPart,
  prefer,
  replacePage,
  replacePath,
  screenChanged,
  setQuery,
  showFailure: (cause) => failure.show(cause),
  whenVisible,
};

/** The server waits for an answer for as long as the page lives, so a failure must give one too. */
async function call(name, args) {
  try {
    return (await calls[name](...args)) ?? null;
  } catch {
    return null;
  }
}

customElements.define("gin-cards", CardFigure);
customElements.define("gin-face", Portrait);
const page = { ...shelf, banner, keepAwake, celebrate, watchKeys, keepFocus, Drag, SealCheck };
window.ginRummy = { cardTable: (node, send) => new CardTable(node, page, send), start, call, calls, features, keepAwake, notify, play, root };
