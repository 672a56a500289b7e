// Sound, vibration, the screen's wake lock, and confetti.
import { element, preferences } from "./page.js";
import { calm } from "./pieces.js";

// Notes as [hertz, start in seconds].
const TUNES = {
  card: [[190, 0]],
  turn: [[523, 0], [659, 0.09]],
  over: [[440, 0], [392, 0.12]],
  gin: [[523, 0], [659, 0.1], [784, 0.2]],
  match: [[523, 0], [659, 0.1], [784, 0.2], [1047, 0.34]],
};
let audio;
let wakeLock = null;
let wantAwake = false;

export function play(tune) {
  // Browsers allow neither before the first tap.
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  if (tune === "turn") navigator.vibrate?.(30);
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  for (const [frequency, offset] of TUNES[tune]) {
    const [start, length] = [audio.currentTime + offset, tune === "card" ? 0.06 : 0.25];
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.05, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/** Safari grants it only during a tap, and any browser may take it back. Either way the next tap asks again. */
function requestWakeLock() {
  const lost = () => void (wakeLock === request && (wakeLock = null));
  const request = navigator.wakeLock?.request("screen").then((lock) => Object.assign(lock, { onrelease: lost }), lost);
  return request;
}

export function keepAwake(wanted) {
  wantAwake = wanted;
  if (wanted && !document.hidden) {
    wakeLock ??= requestWakeLock();
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

for (const type of ["visibilitychange", "click", "keydown"]) document.addEventListener(type, () => keepAwake(wantAwake));

export function celebrate(table, occasion) {
  if (calm()) return;
  const shower = element("div", "confetti", table);
  shower.setAttribute("aria-hidden", "true");
  const flights = Array.from({ length: occasion === "match" ? 70 : 30 }, (_, at) => {
    const [angle, reach] = [Math.random() * 2 * Math.PI, 15 + Math.random() * 35];
    const [x, y] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
    const frames = [
      { transform: "translate(0, 0)", opacity: 1, easing: "ease-out" },
      { transform: `translate(${x}vmin, ${y}vmin) rotate(${at * 20}deg)`, opacity: 1, easing: "ease-in" },
      { transform: `translate(${x * 1.1}vmin, ${y + 22}vmin) rotate(${at * 35}deg)`, opacity: 0 },
    ];
    return element("i", "", shower).animate(frames, { duration: 1200 + Math.random() * 600 }).finished;
  });
  Promise.allSettled(flights).then(() => shower.remove());
}
