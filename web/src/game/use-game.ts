/** Ties the game screen's state to the server. */
import { useEffect, useReducer, useRef, useState } from 'preact/hooks';
import { api, type Change, Failure, STALE } from '../api/client';
import type { Game } from '../api/types';
import { explain } from '../api/use-loaded';
import type { BoardIntent } from '../board/view';
import { usePreferences } from '../preferences';
import { initial, respond, update } from './state';
import { useComputer } from './use-computer';
import { useHint } from './use-hint';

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
    if (!(failure instanceof Failure) || failure.status !== STALE || !game.id) throw failure;
    const now = await api.game(game.id);
    if (change.path === 'moves' || !onlyComputersMoved(game, now)) throw failure;
    return api.change(now, change);
  }
}

export function useGame(loaded: Game) {
  const { words, confirmMoves } = usePreferences();
  const [state, dispatch] = useReducer(update, loaded, initial);
  const [animating, setAnimating] = useState(false);
  const [sending, setSending] = useState(false);
  const inFlight = useRef(false);
  const { game } = state;

  const arrived = (fresh: Game) => dispatch({ kind: 'arrived', game: fresh });
  const fail = (failure: unknown) =>
    dispatch({ kind: 'notice', notice: { text: explain(failure, words) } });
  const refresh = async () => {
    if (game.id) await api.game(game.id).then(arrived, () => {});
  };
  const recover = (failure: unknown) => refresh().then(() => fail(failure));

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

  const paused = animating || sending || state.viewing !== null;
  const computer = useComputer(game, paused, { arrived, refresh, fail });

  const hint = useHint({ state, dispatch }, (signal) => api.hint(game, signal), recover);

  async function change(what: Change) {
    if (inFlight.current) return;
    inFlight.current = true;
    computer.stop();
    hint.stop();
    setSending(true);
    try {
      arrived(await send(game, what));
    } catch (failure) {
      await recover(failure);
    }
    inFlight.current = false;
    setSending(false);
  }

  function onBoard(intent: BoardIntent) {
    const next = respond(state, intent, confirmMoves);
    if (next?.kind === 'move') void change({ path: 'moves', move: next.step.move });
    else if (next) dispatch(next);
  }

  return {
    state,
    dispatch,
    change,
    onBoard,
    fail,
    animating,
    setAnimating,
    hinting: hint.hinting,
    askHint: hint.askHint,
    computer: computer.status,
  };
}

export type Table = ReturnType<typeof useGame>;

/** As much of a table as a board and its controls need. */
export type Playable = Pick<Table, 'state' | 'dispatch' | 'onBoard'>;
