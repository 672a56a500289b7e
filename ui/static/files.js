// Files and links that leave or enter the browser. These need the tap itself, so they do not ask the server.
import { choose } from "../shell/scripts/packing.js";
import { notify } from "../shell/scripts/messages.js";
import { words } from "./page.js";
import { get } from "./shelf.js";

export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `${name}-${new Date().toLocaleDateString("sv")}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const downloadItem = (key) => download("gin-rummy-save", get(key) ?? "");

async function copy(field) {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // Plain http has no clipboard API, but the older command works there.
  let copied = !navigator.clipboard && document.execCommand("copy");
  try {
    if (!copied) await navigator.clipboard.writeText(field.value);
    copied = true;
  } catch {
    copied = document.execCommand("copy");
  }
  notify(copied ? words[field.matches("textarea") ? "textCopied" : "copied"] : words.copyFailed);
}

export function watchFiles(tell) {
  document.documentElement.classList.toggle("can-share", Boolean(navigator.share));
  document.addEventListener("click", ({ target }) => {
    const { file, share } = target.closest("[data-file], [data-share]")?.dataset ?? {};
    const link = target.closest(".share")?.querySelector(".link");
    if (file === "choose") document.querySelector("input[type=file]").click();
    if (share === "copy") copy(link);
    if (share === "sheet") navigator.share({ title: "Gin Rummy", [link.matches("textarea") ? "text" : "url"]: link.value }).catch(() => {});
  });
  document.addEventListener("change", ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    choose(target.files[0]).then((file) => tell("file", file));
    target.value = ""; // so that the same file can be chosen again
  });
}
