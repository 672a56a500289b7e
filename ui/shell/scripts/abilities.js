// Marks the page with what this device has: a keyboard, and a voice of its own.
import { chooseVoice } from "./voices.js";
import { words } from "./words.js";

const { classList } = document.documentElement;

export const ownVoice = () =>
  chooseVoice(window.speechSynthesis?.getVoices() ?? [], words.language, navigator.languages);

export function markAbilities() {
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
