import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseVoice } from "../../ui/shell/scripts/voices.js";

const voice = (name, lang, voiceURI = name, more = {}) => ({ name, lang, voiceURI, localService: true, ...more });
const SAFARI = [
  voice("Albert", "en-US", "com.apple.speech.synthesis.voice.Albert"),
  voice("Schlechte Neuigkeiten", "en-US", "com.apple.speech.synthesis.voice.BadNews"),
  voice("Oma", "de-DE", "com.apple.eloquence.de-DE.Grandma"),
  voice("Anna", "de-DE", "com.apple.voice.compact.de-DE.Anna"),
  voice("Samantha", "en-US", "com.apple.voice.compact.en-US.Samantha"),
  voice("Daniel", "en-GB", "com.apple.voice.compact.en-GB.Daniel"),
].map((one) => ({ ...one, default: true }));

test("where every voice is the default, an ordinary one of the player's region speaks", () => {
  assert.equal(chooseVoice(SAFARI, "en", ["en-GB"]).name, "Daniel");
  assert.equal(chooseVoice(SAFARI, "en", ["de-DE"]).name, "Samantha");
  assert.equal(chooseVoice(SAFARI, "de", ["de-DE"]).name, "Anna");
});

test("a novelty voice is known by its name alone", () => {
  assert.equal(chooseVoice([voice("Bad News", "en-US"), voice("Karen", "en-AU")], "en", ["en-US"]).name, "Karen");
});

test("the one default of a device speaks, and a voice of its maker's server never does", () => {
  const remote = voice("Online", "en-GB", "Online", { localService: false, default: true });
  assert.equal(
    chooseVoice([remote, voice("A", "en-GB"), voice("B", "en-US", "B", { default: true })], "en", []).name,
    "B",
  );
  assert.equal(chooseVoice([remote], "en", ["en-GB"]), undefined);
});
