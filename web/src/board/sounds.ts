/** Sounds and vibrations. Each sound is made from oscillators and noise, so there is no file. */

export type Cue = 'drop' | 'twist' | 'flip' | 'turn' | 'right' | 'win' | 'end';

/** One part of a sound, which starts sharply and dies away. Times are in seconds. */
interface Voice {
  readonly at: number;
  readonly length: number;
  readonly volume: number;
  /** In hertz, at its start and its end. For noise, it is the middle of a band. */
  readonly pitch: readonly [from: number, to: number];
  readonly wave: 'sine' | 'triangle' | 'noise';
  /** How long it takes to reach its volume. */
  readonly attack?: number;
}

const click = (at: number, volume: number, pitch: number): Voice => ({
  at,
  length: 0.035,
  volume,
  pitch: [pitch, pitch],
  wave: 'noise',
});

/** A phone's speaker gives little under 300 Hz, so a knock starts well above that. */
const knock = (at: number, volume: number, pitch = 520): Voice[] => [
  click(at, volume, 4 * pitch),
  { at, length: 0.11, volume: 0.7 * volume, pitch: [pitch, 0.45 * pitch], wave: 'triangle' },
];

/** Notes, as semitones above the C over middle C. The last one rings on. */
function tune(semitones: number[], beat: number, ring: number, volume: number, start = 0): Voice[] {
  return semitones.map((semitone, index) => {
    const pitch = 523.25 * 2 ** (semitone / 12);
    const length = index === semitones.length - 1 ? ring : 2.5 * beat;
    return { at: start + index * beat, length, volume, pitch: [pitch, pitch], wave: 'triangle' };
  });
}

export const SOUNDS: Readonly<Record<Cue, readonly Voice[]>> = {
  drop: [...knock(0, 0.55), ...knock(0.13, 0.14, 600)],
  twist: [0, 1, 2, 3, 4].map((n) => click(0.065 * n, 0.9, 1500 + 160 * n)),
  flip: [
    { at: 0, length: 0.6, attack: 0.25, volume: 0.7, pitch: [350, 1500], wave: 'noise' },
    ...knock(0.45, 0.35),
    ...knock(0.53, 0.3, 440),
    ...knock(0.63, 0.2, 580),
  ],
  turn: tune([7, 12], 0.09, 0.3, 0.09),
  right: tune([4, 7, 12], 0.07, 0.4, 0.16),
  win: [...tune([0, 4, 7, 12, 7, 12], 0.11, 1, 0.2), ...tune([4, 16], 0, 1, 0.1, 0.55)],
  end: tune([0, -5], 0.18, 0.6, 0.16),
};

/** In milliseconds, on and off in turn. */
const VIBRATIONS: Partial<Record<Cue, number[]>> = {
  drop: [12],
  twist: [8, 50, 8, 50, 8],
  flip: [30],
  turn: [20],
  win: [40, 70, 40, 70, 120],
};

/** An exponential ramp cannot start or end at nothing. */
const SILENCE = 0.001;
/** A sound that the browser has held back for longer than this is left out. */
const LATE_MS = 400;

let context: AudioContext | undefined;
let noise: AudioBuffer | undefined;

/** Browsers allow neither sound nor vibration on a page that nobody has touched. */
const isAllowed = () => navigator.userActivation?.hasBeenActive ?? true;

/** Get ready to play. Safari needs this to be done during a tap or a key press. */
export async function wakeAudio(): Promise<AudioContext | undefined> {
  if (!isAllowed()) return undefined;
  try {
    context ??= new AudioContext();
    if (context.state !== 'running') await context.resume();
    return context;
  } catch {
    return undefined; // there is no Web Audio, or nothing to play it on
  }
}

/** Stop what is playing, and let the speaker go. */
export function closeAudio(): void {
  context?.close().catch(() => {});
  context = undefined;
}

function sourceOf(audio: AudioContext, { wave }: Voice) {
  if (wave !== 'noise') {
    const source = new OscillatorNode(audio, { type: wave });
    return { source, output: source, frequency: source.frequency };
  }
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    const samples = noise.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise, loop: true });
  const band = new BiquadFilterNode(audio, { type: 'bandpass', Q: 1.5 });
  source.connect(band);
  return { source, output: band, frequency: band.frequency };
}

export async function sound(cue: Cue): Promise<void> {
  const asked = performance.now();
  const audio = await wakeAudio();
  if (audio?.state !== 'running' || performance.now() - asked > LATE_MS) return;
  const now = audio.currentTime + 0.01;
  for (const voice of SOUNDS[cue]) {
    const { source, output, frequency } = sourceOf(audio, voice);
    const [start, end] = [now + voice.at, now + voice.at + voice.length];
    frequency.setValueAtTime(voice.pitch[0], start);
    frequency.exponentialRampToValueAtTime(voice.pitch[1], end);
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(voice.volume, start + (voice.attack ?? 0.004));
    envelope.gain.exponentialRampToValueAtTime(SILENCE, end);
    output.connect(envelope).connect(audio.destination);
    source.start(start);
    source.stop(end);
  }
}

/** A desktop's browser has the function too, and nothing to shake. */
export const canVibrate = () => 'vibrate' in navigator && navigator.maxTouchPoints > 0;

export function vibrate(cue: Cue): void {
  const pattern = VIBRATIONS[cue];
  if (pattern && canVibrate() && isAllowed()) navigator.vibrate(pattern);
}
