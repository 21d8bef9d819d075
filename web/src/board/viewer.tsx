/**
 * A playable board for a `Source`, with no stored game. The page owns the source: to play a move,
 * it passes one with that move added, and the board animates it.
 *
 *     const viewer = useViewer({ game, moves }, { onMove: ({ move }) => setMoves([...moves, move]) });
 *     if (!viewer.state) return <LoadingScreen {...viewer} />;
 *     return (
 *       <div class="game">
 *         <TopBar title="…" />
 *         <main>
 *           <Players state={viewer.state} />
 *           <ViewerStatus viewer={viewer} title="…" text="…" />
 *           <ViewerBoard viewer={viewer} badges={…} highlights={…} />
 *           …anything else, in the grid areas `history` and `toolbar`
 *         </main>
 *       </div>
 *     );
 */

import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { api } from '../api/client';
import type { Game, Source, Step } from '../api/types';
import { explain } from '../app/loading';
import { usePreferences, useWords } from '../app/preferences';
import { href } from '../app/routes';
import { cancellable } from '../app/util';
import { capital, headline, moveName, playerName } from '../i18n/describe';
import { Boards } from './boards';
import { useFeedback } from './feedback';
import { CageControls } from './panels';
import { type Intent, initial, picture, respond, type State, update } from './state';
import { Announcer, StatusLine, urgentDetail } from './status';
import type { BoardIntent, Picture } from './view';

/** So many positions are remembered, to step through them without asking again. */
const REMEMBERED = 60;
const cache = new Map<string, Game>();

async function look(key: string, source: Source): Promise<Game> {
  const game = cache.get(key) ?? (await api.look(source));
  cache.delete(key);
  cache.set(key, game);
  for (const old of [...cache.keys()].slice(0, -REMEMBERED)) cache.delete(old);
  return game;
}

interface Loaded {
  readonly address: string;
  readonly state: State;
}

type Action = Intent | { readonly kind: 'looked'; readonly address: string; readonly game: Game };

function reduce(loaded: Loaded | null, action: Action): Loaded | null {
  if (action.kind !== 'looked') {
    const state = loaded && update(loaded.state, action);
    return state && state !== loaded.state ? { ...loaded, state } : loaded;
  }
  const { address, game } = action;
  // What is loaded always lets a move be armed. `useViewer` says whether the board may ask for that.
  if (!loaded) return { address, state: { ...initial(game), trying: true } };
  const before = loaded.state.game;
  const next = { ...game, revision: before.revision + (address === loaded.address ? 0 : 1) };
  const sameStart =
    game.board.game === before.board.game && game.start.position === before.start.position;
  const state = sameStart ? update(loaded.state, { kind: 'arrived', game: next }) : initial(next);
  return { address, state: { ...state, trying: true } };
}

interface Options {
  /** A legal move was chosen. Without this, the board is only for looking at. */
  readonly onMove?: (step: Step) => void;
  /** A move that is not allowed was tried. `ViewerStatus` says why. */
  readonly onRefused?: (move: string, rule: string | undefined) => void;
}

export function useViewer(source: Source, { onMove, onRefused }: Options = {}) {
  const { language, words, confirmMoves } = usePreferences();
  const [loaded, dispatch] = useReducer(reduce, null);
  const [animating, setAnimating] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [attempt, setAttempt] = useState(0);
  const address = href({ page: 'look', source });

  useEffect(() => {
    return cancellable(
      look(language + address, source),
      (game) => {
        setProblem(undefined);
        dispatch({ kind: 'looked', address, game });
        dispatch({ kind: 'notice', notice: null });
      },
      (failure) => setProblem(explain(failure, words)),
    );
  }, [address, language, attempt]);

  const trying = onMove !== undefined;
  const state = useMemo(() => loaded && { ...loaded.state, trying }, [loaded, trying]);
  const current = loaded?.address === address;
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

/** A viewer whose first position has arrived. */
export type Viewer = Extract<ReturnType<typeof useViewer>, { state: State }>;

// What shows a viewer. Each part takes its place in the grid of `.game main`.

interface BoardProps extends Pick<Picture, 'badges' | 'highlights'> {
  readonly viewer: Viewer;
  /** A move to show as not yet played, while the user points at no other. */
  readonly preview?: Step | null;
  /** False leaves out the cage's colours, twists and flip. */
  readonly controls?: boolean;
  /** With this, moves are heard. So is a step that is `right`, and a `win` is celebrated. */
  readonly exercise?: { readonly achieved?: 'right' | 'win' };
}

/** The board in 3D and flat, the cage's controls, and each move in words for a screen reader. */
export function ViewerBoard(props: BoardProps) {
  const { viewer, badges, highlights, preview, controls = true, exercise } = props;
  const { dark, reducedMotion } = usePreferences();
  const { state, onBoard, setAnimating } = viewer;
  const { board } = state.game;
  // What is achieved waits for the move that achieves it to reach the board.
  const feedback = useFeedback(state, exercise, viewer.current);
  const drawn = useMemo(() => {
    const plain = picture(state, { dark, reducedMotion });
    return { ...plain, badges, highlights, preview: plain.preview ?? preview ?? null };
  }, [state, dark, reducedMotion, badges, highlights, preview]);
  return (
    <>
      <Boards
        key={JSON.stringify(board)}
        board={board}
        picture={drawn}
        onIntent={onBoard}
        onAnimating={(busy) => {
          feedback.animating(busy);
          setAnimating(busy);
        }}
      />
      {feedback.celebration}
      {controls && board.family === 'cage' && <CageControls controller={viewer} picture={drawn} />}
      <Announcer state={state} />
    </>
  );
}

interface StatusProps {
  readonly viewer: Viewer;
  /** By default, whose turn it is or how the game ended. */
  readonly title?: ComponentChildren;
  /** It gives way to a refusal, a failure, the reason for an ending, and a previewed move. */
  readonly text?: string;
  readonly busy?: boolean;
}

export function ViewerStatus({ viewer, title, text = '', busy }: StatusProps) {
  const words = useWords();
  const { state, problem } = viewer;
  const { board, seats, now, outcome } = state.game;
  const usual = outcome
    ? headline(words, seats, outcome)
    : words.play.turnOf(playerName(words, seats, now.to_move));
  const armed = state.armed && `${capital(moveName(words, board, state.armed.move))}.`;
  const detail = problem ? { text: problem, warn: true } : urgentDetail(words, state);
  return (
    <StatusLine
      controller={viewer}
      title={title ?? usual}
      detail={detail ?? { text: armed ?? text }}
      busy={busy}
    />
  );
}
