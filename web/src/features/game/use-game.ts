/** A game on one device: sending its changes to the server, and asking for computers’ moves. */

import { useEffect, useReducer, useRef, useState } from 'preact/hooks';
import { ApiError, api, type Change, STALE } from '../../api/client';
import { ADVISED } from '../../api/game';
import type { Game } from '../../api/types';
import { explain } from '../../app/loading';
import { usePreferences } from '../../app/preferences';
import { useHint } from '../../board/layout';
import { initial, isComputersTurn, respond, update } from '../../board/state';
import type { BoardIntent } from '../../board/view';

// Keeps the second half of a double tap from making the next player's move.

/** How soon and how near a second tap must be. A deliberate move elsewhere is never held up. */
const SOON_MS = 500;
const NEAR_PX = 32;

/** A finger, a mouse button or a key going down. */
interface Press {
  readonly at: number;
  readonly key?: string;
  readonly x?: number;
  readonly y?: number;
  /** Whether the system takes it for a repeat: a double click, or a held key. Unknown for a tap. */
  readonly repeats?: boolean;
}

/** Whether `next` only repeats `first`. */
function isRepeat(first: Press, next: Press): boolean {
  const soon = next.at - first.at < SOON_MS;
  if (first.key || next.key) return first.key === next.key && (soon || next.repeats === true);
  const apart = Math.hypot((next.x ?? 0) - (first.x ?? 0), (next.y ?? 0) - (first.y ?? 0));
  return apart < NEAR_PX && soon && next.repeats !== false;
}

/**
 * Call `moved` when a press makes a move. Until some other press, a repeat of it clicks nothing,
 * not even a button that has appeared under it, and `isRepeating` tells the 3D board the same.
 */
function useDoubleTap() {
  const presses = useRef<{ latest?: Press; moved?: Press; repeating?: boolean }>({}).current;
  useEffect(() => {
    const pressed = (press: Press) => {
      presses.latest = press;
      presses.repeating = presses.moved !== undefined && isRepeat(presses.moved, press);
      if (!presses.repeating) presses.moved = undefined;
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const place = (event: MouseEvent) => ({
      at: event.timeStamp,
      x: event.clientX,
      y: event.clientY,
    });
    let isMouse = false;
    addEventListener(
      'pointerdown',
      (event) => {
        isMouse = event.pointerType === 'mouse';
        if (!isMouse) pressed(place(event));
      },
      options,
    );
    // Only this event counts clicks. A tap sends one too, after its pointer's.
    addEventListener(
      'mousedown',
      (event) => isMouse && pressed({ ...place(event), repeats: event.detail > 1 }),
      options,
    );
    addEventListener(
      'keydown',
      (event) => pressed({ at: event.timeStamp, key: event.key, repeats: event.repeat }),
      options,
    );
    addEventListener(
      'click',
      (event) => {
        if (!presses.repeating) return;
        presses.repeating = false; // a screen reader's next click comes with no press
        event.preventDefault();
        event.stopPropagation();
      },
      options,
    );
    return () => listening.abort();
  }, []);
  return {
    moved: () => {
      presses.moved = presses.latest;
    },
    isRepeating: () => presses.repeating === true,
  };
}

// Asks the server for each computer move, once the move before it has been shown.

/** Without it a quick level would seem to move in the same instant as the person. */
const PAUSE_MS = 350;
const RETRY_MS = 2000;
/** How long an answer may take before we ask whether the engine is being compiled. */
const COMPILING_MS = 1000;

interface Handlers {
  arrived(game: Game): void;
  refresh(): Promise<void>;
  fail(failure: unknown): void;
}

function useComputer(game: Game, paused: boolean, { arrived, refresh, fail }: Handlers) {
  const [status, setStatus] = useState<'thinking' | 'compiling' | 'reconnecting'>('thinking');
  const stop = useRef(() => {});

  useEffect(() => {
    if (paused || !isComputersTurn(game)) return;
    const request = new AbortController();
    const { signal } = request;
    const later = (work: () => void, ms: number) => setTimeout(() => signal.aborted || work(), ms);

    async function watchEngine() {
      const engine = await api.engine(game.board.game).catch(() => null);
      if (signal.aborted) return;
      if (engine) setStatus(engine.compiling ? 'compiling' : 'thinking');
      if (!engine?.ready) later(watchEngine, COMPILING_MS);
    }

    async function ask() {
      try {
        arrived(await api.change(game, { path: 'computer' }, signal));
      } catch (failure) {
        if (signal.aborted) return;
        const status = failure instanceof ApiError ? failure.status : 0;
        if (status === STALE) await refresh();
        else if (status === 0) setStatus('reconnecting');
        else fail(failure);
        if (status !== 404) later(ask, RETRY_MS);
      }
    }

    later(ask, PAUSE_MS);
    later(watchEngine, PAUSE_MS + COMPILING_MS);
    stop.current = () => {
      request.abort();
      setStatus('thinking');
    };
    return stop.current;
  }, [game.revision, paused]);

  return { status, stop: () => stop.current() };
}

// Ties the game screen's state to the server.

/** How long an answer may take before the screen says that it is waiting. */
const SLOW_MS = 1000;

const isUnanswered = (failure: unknown) => failure instanceof ApiError && failure.status === 0;

/** Whether nothing but moves by computers separates `now` from `before`. */
function onlyComputersMoved(before: Game, now: Game): boolean {
  const added = now.steps.slice(before.steps.length);
  return (
    added.length === now.revision - before.revision &&
    added.every((step) => now.seats[step.player - 1]?.level)
  );
}

/** Make a change. One that crossed with a computer's move still means what it meant. */
async function send(game: Game, change: Change): Promise<Game> {
  try {
    return await api.change(game, change);
  } catch (failure) {
    if (!(failure instanceof ApiError) || failure.status !== STALE || !game.id) throw failure;
    const now = await api.game(game.id);
    // The same move, sent before and never answered, may have been played all the same.
    if (change.path === 'moves' && now.steps[game.steps.length]?.move === change.move) return now;
    // A note on the analysis board raises the revision, and changes nothing of the game.
    const course = (each: Game) =>
      JSON.stringify([each.steps, each.seats, each.outcome, each.link]);
    if (course(now) === course(game)) return api.change(now, change);
    if (change.path === 'moves' || !onlyComputersMoved(game, now)) throw failure;
    return api.change(now, change);
  }
}

export function useGame(loaded: Game) {
  const { words, confirmMoves } = usePreferences();
  const [state, dispatch] = useReducer(update, loaded, initial);
  const [animating, setAnimating] = useState(false);
  const [sending, setSending] = useState(false);
  const [slow, setSlow] = useState(false);
  /** The game as it stood when a change was sent that had no answer. */
  const [doubted, setDoubted] = useState<Game | null>(null);
  const doubleTap = useDoubleTap();
  const inFlight = useRef(false);
  const { game } = state;

  const arrived = (fresh: Game) => dispatch({ kind: 'arrived', game: fresh });
  const fail = (failure: unknown) =>
    dispatch({ kind: 'notice', notice: { text: explain(failure, words) } });
  const refresh = async () => {
    if (game.id) await api.game(game.id).then(arrived, () => {});
  };
  const recover = (failure: unknown) =>
    isUnanswered(failure) ? fail(failure) : refresh().then(() => fail(failure));

  useEffect(() => arrived(loaded), [loaded]);
  // A notice was written in the language of its time.
  useEffect(() => {
    if (state.notice) dispatch({ kind: 'notice', notice: null });
  }, [words]);

  // The game may have gone on in another tab, or in the terminal.
  useEffect(() => {
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, []);

  // Help makes a game unrated without giving it a new revision.
  const isRated = game.rating?.unrated === null && !game.outcome;
  const isHelped = Boolean(state.hint || state.warnings?.length);
  useEffect(() => {
    if (!isRated) return;
    if (isHelped) void refresh();
    addEventListener(ADVISED, refresh);
    return () => removeEventListener(ADVISED, refresh);
  }, [isRated, isHelped]);

  // The change may have been made or not, so ask until the server says which.
  useEffect(() => {
    if (!doubted?.id) return;
    const { id, revision } = doubted;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    const ask = () =>
      api.game(id).then(
        (fresh) => {
          if (!wanted) return;
          arrived(fresh);
          if (fresh.revision === revision) {
            dispatch({ kind: 'notice', notice: { text: words.play.notMade } });
          }
          setDoubted(null);
        },
        (failure) => {
          if (wanted && isUnanswered(failure)) timer = setTimeout(ask, RETRY_MS);
        },
      );
    void ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [doubted]);

  const paused = animating || sending || state.viewing !== null;
  const computer = useComputer(game, paused, { arrived, refresh, fail });

  const hint = useHint({ state, dispatch }, (signal) => api.hint(game, signal), recover);

  async function change(what: Change) {
    if (inFlight.current) return;
    inFlight.current = true;
    computer.stop();
    hint.stop();
    setSending(true);
    setDoubted(null);
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    try {
      arrived(await send(game, what));
    } catch (failure) {
      await recover(failure);
      if (isUnanswered(failure)) setDoubted(game);
    }
    clearTimeout(timer);
    setSlow(false);
    inFlight.current = false;
    setSending(false);
  }

  function onBoard(intent: BoardIntent) {
    if (intent.kind === 'choose' && doubleTap.isRepeating()) return;
    const next = respond(state, intent, confirmMoves);
    if (next?.kind === 'move') {
      doubleTap.moved();
      void change({ path: 'moves', move: next.step.move });
    } else if (next) dispatch(next);
  }

  return {
    state,
    dispatch,
    change,
    onBoard,
    fail,
    animating,
    slow,
    setAnimating,
    hinting: hint.hinting,
    askHint: hint.askHint,
    computer: computer.status,
  };
}

export type GameController = ReturnType<typeof useGame>;
