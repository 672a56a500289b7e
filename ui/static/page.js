// What every script needs of the page: its words, its settings and its root address.
export { words } from "../shell/scripts/words.js";
export const preferences = window.ginPreferences.current;
export const prefer = window.ginPreferences.prefer;
export const root = new URL("../../", import.meta.url);

export function element(tag, className, parent) {
  const made = Object.assign(document.createElement(tag), { className });
  parent?.append(made);
  return made;
}
