// Quiet sounds, made on the spot.

import { isOn } from "../kit/settings.js";

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} from @param {number} to In hertz. @param {number} seconds */
function tone(from, to, seconds, delay = 0) {
  if (!isOn("sounds")) return;
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + delay;
  const [wave, volume] = [new OscillatorNode(audio), new GainNode(audio, { gain: 0 })];
  wave.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  volume.gain.setValueAtTime(0.07, start).exponentialRampToValueAtTime(0.001, start + seconds);
  wave.connect(volume).connect(audio.destination);
  wave.start(start);
  wave.stop(start + seconds);
}

export const tap = () => tone(700, 140, 0.06);

export function chime() {
  tone(660, 660, 0.25, 0.2);
  tone(880, 880, 0.35, 0.32);
}
