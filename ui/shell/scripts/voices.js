// Which of a device's voices says the moves.

// Apple's novelty and robot voices. Its ordinary ones begin with com.apple.voice or com.apple.ttsbundle.
const ODD_FAMILIES = /com\.apple\.(speech\.synthesis|eloquence)\./;
// Chrome gives only the name.
const ODD_NAMES =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Princess|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

/**
 * Any voice that is not the device's own would send the text to its maker's server.
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} language of the page
 * @param {readonly string[]} locales that the browser prefers, as in "en-GB"
 */
export function chooseVoice(voices, language, locales) {
  const fitting = voices.filter(({ localService, lang }) => localService && lang.startsWith(language.slice(0, 2)));
  const defaults = fitting.filter((voice) => voice.default);
  if (defaults.length === 1) return defaults[0]; // Safari marks them all
  const plain = fitting.filter(({ voiceURI, name }) => !ODD_NAMES.test(name) && !ODD_FAMILIES.test(voiceURI));
  const local = plain.find(({ lang }) => locales.includes(lang.replace("_", "-")));
  return local ?? plain.at(0) ?? fitting.find(({ name }) => !ODD_NAMES.test(name)) ?? fitting.at(0);
}
