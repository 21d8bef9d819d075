/** What a move is heard and felt as, and the celebration of a win. */

import { useEffect, useRef, useState } from 'preact/hooks';
import type { Board } from '../api/types';
import { usePreferences } from '../app/preferences';
import { range } from '../app/util';
import { Button } from '../ui/controls';
import { LOOKS } from '../ui/pieces';
import { cuesFor } from './cues';
import { type Cue, closeAudio, sound, vibrate, wakeAudio } from './sounds';
import type { State } from './state';
import './feedback.css';

/** How long a result waits, so that it does not drown the sound of its move. */
const PAUSE_MS = 250;
/** How long the confetti is there. Its fall, in `feedback.css`, ends by then. */
const CELEBRATION_MS = 3200;

/** How far into a move's animation its sound belongs. A piece has first to fall. */
function delayOf(cue: Cue, board: Board): number {
  if (cue === 'drop') return board.gravity ? 420 : 230;
  return cue === 'flip' ? 500 : 0;
}

/** Gives a cue after so many milliseconds, if the screen is still there and the cue still wanted. */
function usePlayer(enabled: boolean) {
  const preferences = usePreferences();
  const latest = useRef(preferences);
  latest.current = preferences;
  const { sounds } = preferences;
  const timers = useRef(new Set<ReturnType<typeof setTimeout>>()).current;
  useEffect(() => () => timers.forEach(clearTimeout), []);
  useEffect(() => {
    if (!enabled) return;
    if (!sounds) return closeAudio();
    void wakeAudio(); // this can take a tenth of a second, which the first move should not wait for
    const listening = new AbortController();
    for (const kind of ['pointerup', 'keydown']) {
      addEventListener(kind, wakeAudio, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [enabled, sounds]);
  return (cue: Cue, ms: number) => {
    const timer = setTimeout(() => {
      timers.delete(timer);
      if (latest.current.sounds) void sound(cue);
      if (latest.current.vibration) vibrate(cue);
    }, ms);
    timers.add(timer);
  };
}

/**
 * Follows a board's state. It must be told when the board is `animating`.
 *
 * In a game, the game says whose turn it is and who has won. In an exercise, the screen says what
 * has been `achieved`, which is marked when it changes. Without either, nothing is heard. Nothing
 * is decided while the state is not `current`.
 */
export function useFeedback(
  state: State,
  of: 'game' | { achieved?: 'right' | 'win' } | undefined,
  current = true,
) {
  const play = usePlayer(of !== undefined);
  const [celebrating, setCelebrating] = useState(false);
  const achieved = of === 'game' ? undefined : of?.achieved;
  const seen = useRef({ state, achieved, busy: false, result: undefined as Cue | undefined });

  function conclude() {
    const { busy, result } = seen.current;
    if (busy || !result) return;
    seen.current.result = undefined;
    play(result, PAUSE_MS);
    if (result === 'win') setCelebrating(true);
  }

  useEffect(() => {
    if (!current) return;
    const before = seen.current;
    // An exercise's moves come one at a time. More at once are another exercise being loaded.
    const isNext = state.game.steps.length === before.state.game.steps.length + 1;
    const cues = of === 'game' || (of && isNext) ? cuesFor(before.state, state) : {};
    if (cues.move) play(cues.move, before.busy ? delayOf(cues.move, state.game.board) : 0);
    // A result that is still waiting for the board lapses if the game changes under it.
    const stands = state.game.revision === before.state.game.revision ? before.result : undefined;
    const news = achieved === before.achieved ? achieved && before.result : achieved;
    const result = of === 'game' ? (cues.result ?? stands) : news;
    seen.current = { ...before, state, achieved, result };
    if (of === 'game' ? !state.game.outcome : !achieved) setCelebrating(false);
    conclude();
  }, [state, achieved, current]);

  useEffect(() => {
    if (!celebrating) return;
    const timer = setTimeout(() => setCelebrating(false), CELEBRATION_MS);
    return () => clearTimeout(timer);
  }, [celebrating]);

  return {
    celebration: celebrating && <Celebration />,
    animating(busy: boolean) {
      seen.current.busy = busy;
      conclude();
    },
  };
}

const COLOURS = Object.values(LOOKS).map(({ fill }) => fill);

/** A fraction that looks random, and is the same each time. */
const scatter = (n: number, stride: number) => (n * stride) % 1;

/** Confetti in the cubes' colours. With reduced motion it lies still, along the board's top edge. */
function Celebration() {
  const { reducedMotion } = usePreferences();
  return (
    <div class={`celebration ${reducedMotion ? 'still' : ''}`} aria-hidden="true">
      {range(reducedMotion ? 24 : 60).map((n) => (
        <i
          key={n}
          style={{
            background: COLOURS[n % COLOURS.length],
            '--across': scatter(n, 0.618034),
            '--late': scatter(n, 0.754878),
            '--spin': scatter(n, 0.56984) - 0.5,
          }}
        />
      ))}
    </div>
  );
}

/** The mute, for a screen's top bar. */
export function SoundButton({ kind = '' }: { kind?: string }) {
  const { words, sounds, choose } = usePreferences();
  return (
    <Button
      kind={`quiet ${kind}`}
      icon={sounds ? 'sound' : 'muted'}
      label={words.play.sounds}
      pressed={sounds}
      onClick={() => choose('sounds', sounds ? 'no' : 'yes')}
    />
  );
}
