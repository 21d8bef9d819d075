/**
 * A playable board for a `Source`, with no stored game. The page owns the source: to play a move,
 * it passes one with that move added, and the board animates it.
 *
 *     const study = useStudy({ game, moves }, { onMove: ({ move }) => setMoves([...moves, move]) });
 *     if (!study.state) return <Waiting {...study} />;
 *     return (
 *       <div class="game">
 *         <TopBar title="…" />
 *         <main>
 *           <Players state={study.state} />
 *           <StudyStatus study={study} title="…" text="…" />
 *           <StudyBoard study={study} badges={…} highlights={…} />
 *           …anything else, in the grid areas `history` and `toolbar`
 *         </main>
 *       </div>
 *     );
 */
import { useEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { api } from '../api/client';
import type { Game, Step } from '../api/types';
import { explain } from '../api/use-loaded';
import type { BoardIntent } from '../board/view';
import { type Intent, initial, respond, type State, update } from '../game/state';
import { usePreferences } from '../preferences';
import { href, type Source } from '../routes';

/** So many positions are remembered, to step through them without asking again. */
const REMEMBERED = 60;
const seen = new Map<string, Game>();

async function look(key: string, source: Source): Promise<Game> {
  const game = seen.get(key) ?? (await api.look(source));
  seen.delete(key);
  seen.set(key, game);
  for (const old of [...seen.keys()].slice(0, -REMEMBERED)) seen.delete(old);
  return game;
}

interface Held {
  readonly address: string;
  readonly state: State;
}

type Action = Intent | { readonly kind: 'looked'; readonly address: string; readonly game: Game };

function hold(held: Held | null, action: Action): Held | null {
  if (action.kind !== 'looked') {
    const state = held && update(held.state, action);
    return state && state !== held.state ? { ...held, state } : held;
  }
  const { address, game } = action;
  // What is held always lets a move be armed. `useStudy` says whether the board may ask for that.
  if (!held) return { address, state: { ...initial(game), trying: true } };
  const before = held.state.game;
  const next = { ...game, revision: before.revision + (address === held.address ? 0 : 1) };
  const sameStart =
    game.board.game === before.board.game && game.start.position === before.start.position;
  const state = sameStart ? update(held.state, { kind: 'arrived', game: next }) : initial(next);
  return { address, state: { ...state, trying: true } };
}

interface Options {
  /** A legal move was chosen. Without this, the board is only for looking at. */
  readonly onMove?: (step: Step) => void;
  /** A move that is not allowed was tried. `StudyStatus` says why. */
  readonly onRefused?: (move: string, rule: string | undefined) => void;
}

export function useStudy(source: Source, { onMove, onRefused }: Options = {}) {
  const { language, words, confirmMoves } = usePreferences();
  const [held, dispatch] = useReducer(hold, null);
  const [animating, setAnimating] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [attempt, setAttempt] = useState(0);
  const address = href({ page: 'look', source });

  useEffect(() => {
    let wanted = true;
    look(language + address, source).then(
      (game) => {
        if (!wanted) return;
        setProblem(undefined);
        dispatch({ kind: 'looked', address, game });
        dispatch({ kind: 'notice', notice: null });
      },
      (failure) => wanted && setProblem(explain(failure, words)),
    );
    return () => {
      wanted = false;
    };
  }, [address, language, attempt]);

  const trying = onMove !== undefined;
  const state = useMemo(() => held && { ...held.state, trying }, [held, trying]);
  const current = held?.address === address;
  const reload = () => setAttempt((before) => before + 1);

  function onBoard(intent: BoardIntent) {
    const next = state && respond(state, intent, confirmMoves);
    if (next?.kind === 'move') {
      if (current) onMove?.(next.step);
      else if (problem) reload();
    } else if (next) {
      dispatch(next);
      if (next.kind === 'notice' && intent.move) onRefused?.(intent.move, next.notice?.rule);
    }
  }

  const rest = {
    /** Whether `state` is of the source last given, and not still of the one before. */
    current,
    /** Why the source could not be shown. */
    problem,
    reload,
    dispatch: dispatch as (intent: Intent) => void,
    onBoard,
    animating,
    setAnimating,
  };
  return state ? { ...rest, state } : { ...rest, state: null };
}

/** A study whose first position has arrived. */
export type Study = Extract<ReturnType<typeof useStudy>, { state: State }>;
