// Marks the page with what this device has: a keyboard, a voice of its own, and the game on its home screen.
import { chooseVoice } from "./voices.js";
import { words } from "./words.js";

const { classList } = document.documentElement;

export const ownVoice = () =>
  chooseVoice(window.speechSynthesis?.getVoices() ?? [], words.language, navigator.languages);

export function markAbilities() {
  classList.toggle("installed", navigator.standalone === true || matchMedia("(display-mode: standalone)").matches);
  classList.toggle("iphone", /iPhone|iPad/.test(navigator.userAgent));
  // A device with a mouse has a keyboard too. A tablet's shows itself by a key outside any field.
  classList.toggle("keyboard", matchMedia("(any-pointer: fine)").matches);
  addEventListener("keydown", ({ target }) => {
    if (!(target instanceof Element && target.matches("input, textarea"))) classList.add("keyboard");
  });
  const markVoice = () => classList.toggle("mute", window.ginPreferences.current.spoken && !ownVoice());
  addEventListener("preferences", markVoice);
  window.speechSynthesis?.addEventListener("voiceschanged", markVoice);
  markVoice();
}
