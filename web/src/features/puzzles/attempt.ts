/** One go at a puzzle: plain data, and the one function that changes it. The server judges. */

import { useEffect, useState } from 'preact/hooks';
import { explain } from '../../app/loading';
import { usePreferences } from '../../app/preferences';
import { useVisitState } from '../../app/storage';
import { useViewer, type Viewer } from '../../board/viewer';
import { type Help, type Puzzle, type PuzzleVerdict, puzzleApi } from './api';
import type { PuzzleWords } from './words';

type Verdict = Pick<PuzzleVerdict, 'fault' | 'reply' | 'within'>;

export interface Attempt {
  readonly phase: 'solving' | 'judging' | 'wrong' | 'solved' | 'shown';
  /** The right moves so far, each with its reply. */
  readonly line: readonly string[];
  /** The moves on the board, and those that are about to be played on it. */
  readonly moves: readonly string[];
  readonly coming: readonly string[];
  readonly verdict: Verdict | null;
  /** How many hints have been asked for at this step. */
  readonly hints: number;
}

export type AttemptEvent =
  | { readonly kind: 'move'; readonly move: string }
  /** The moves to `show` are by default the reply alone. */
  | { readonly kind: 'judged'; readonly verdict: Verdict; readonly show?: readonly string[] }
  | { readonly kind: 'reveal'; readonly solution: Help['solution'] }
  | { readonly kind: 'advance' | 'hint' | 'take-back' | 'restart' };

export const FRESH: Attempt = {
  phase: 'solving',
  line: [],
  moves: [],
  coming: [],
  verdict: null,
  hints: 0,
};

export const mayMove = ({ phase, coming }: Attempt) => phase === 'solving' && coming.length === 0;
export const isOver = ({ phase }: Attempt) => phase === 'solved' || phase === 'shown';

export function proceed(attempt: Attempt, event: AttemptEvent): Attempt {
  const { line, moves, coming } = attempt;
  switch (event.kind) {
    case 'move':
      if (!mayMove(attempt)) return attempt;
      return { ...attempt, phase: 'judging', moves: [...line, event.move] };
    case 'judged': {
      if (attempt.phase !== 'judging') return attempt;
      const { verdict, show = verdict.reply ? [verdict.reply] : [] } = event;
      const judged = { ...attempt, verdict, coming: show };
      if (verdict.fault) return { ...judged, phase: 'wrong' };
      if (!verdict.reply) return { ...judged, phase: 'solved', hints: 0 };
      return { ...judged, phase: 'solving', line: [...moves, verdict.reply], hints: 0 };
    }
    case 'reveal':
      return { ...attempt, phase: 'shown', moves: line, coming: event.solution, hints: 0 };
    case 'advance':
      return { ...attempt, moves: [...moves, ...coming.slice(0, 1)], coming: coming.slice(1) };
    case 'hint':
      return { ...attempt, hints: attempt.hints + 1 };
    case 'take-back':
      return { ...attempt, phase: 'solving', moves: line, coming: [], verdict: null };
    case 'restart':
      return FRESH;
  }
}

// Ties an attempt to the server and to the board.

/** How long a move stands before the next is played, in milliseconds. */
const PAUSE = { reply: 250, solution: 800 };

/** Plays the moves that are coming, each once the board has come to rest. */
export function usePlayback(
  viewer: Pick<Viewer, 'current' | 'animating'>,
  { phase, line, moves, coming }: Attempt,
  send: (event: AttemptEvent) => void,
) {
  const resting = viewer.current && !viewer.animating;
  useEffect(() => {
    if (!resting || coming.length === 0) return;
    const isReply = phase !== 'shown' && moves.length <= line.length + 1;
    const timer = setTimeout(
      () => send({ kind: 'advance' }),
      PAUSE[isReply ? 'reply' : 'solution'],
    );
    return () => clearTimeout(timer);
  }, [resting, coming]);
}

/** The mover is a person, and the other player the computer. */
export const seatsFor = (solver: number) =>
  [1, 2].map((n) => ({ name: '', level: n === solver ? null : ('expert' as const) }));

export function useAttempt(puzzle: Puzzle) {
  const { words, language } = usePreferences();
  const [attempt, setAttempt] = useVisitState(
    'attempt',
    () => FRESH,
    (kept) => !isOver(kept),
  );
  const [status, setStatus] = useState(puzzle.status);
  const [standing, setStanding] = useState<PuzzleVerdict['standing']>();
  const [due, setDue] = useState<PuzzleVerdict['due']>();
  const [problem, setProblem] = useState('');
  const [help, setHelp] = useState<Help | null>(null);
  const { phase, line, moves, hints } = attempt;

  function send(event: AttemptEvent) {
    setAttempt((before) => proceed(before, event));
  }

  /** Ask the server. The answer is dropped if the function returned is called first. */
  function ask<T extends Help | PuzzleVerdict>(request: Promise<T>, then: (answer: T) => void) {
    let wanted = true;
    request.then(
      (answer) => {
        if (answer.status) setStatus(answer.status);
        if (answer.standing) setStanding(answer.standing);
        if (answer.due) setDue(answer.due);
        setProblem(answer.unsaved ?? '');
        if (wanted) then(answer);
      },
      (failure) => {
        if (!wanted) return;
        setProblem(explain(failure, words));
        setAttempt((before) => ({ ...proceed(before, { kind: 'take-back' }), hints: 0 }));
      },
    );
    return () => {
      wanted = false;
    };
  }

  const source = { game: puzzle.game, position: puzzle.position, moves };
  const seats = seatsFor(Number(puzzle.position.split(' ')[1]));
  const viewer = useViewer(
    { ...source, seats },
    { onMove: mayMove(attempt) ? ({ move }) => send({ kind: 'move', move }) : undefined },
  );

  useEffect(() => {
    if (phase !== 'judging') return;
    const request = puzzleApi.judge(puzzle.id, line, moves.at(-1) ?? '');
    return ask(request, (verdict) => send({ kind: 'judged', verdict }));
  }, [phase]);

  usePlayback(viewer, attempt, send);

  useEffect(() => {
    setHelp(null);
    if (hints > 0) return ask(puzzleApi.help(puzzle.id, line), setHelp);
  }, [hints > 0, language]);

  const hinting = help && hints > 0 && mayMove(attempt) ? help : null;
  const hinted = hinting && hints > hinting.clues.length ? hinting.solution[0] : undefined;
  useEffect(() => {
    if (hinted && viewer.current) viewer.dispatch({ kind: 'arm', move: hinted, hint: true });
  }, [hinted, hints, viewer.current]);

  return {
    attempt,
    status,
    /** The rating and streak, or when a mistake comes back, once this attempt has had a say. */
    standing,
    due,
    problem,
    source,
    viewer: viewer.state ? viewer : null,
    loading: viewer,
    /** The latest hint in words, and the move once the hints have come to it. */
    clue: hinting?.clues.slice(0, hints).at(-1),
    hinted,
    send,
    reveal: () =>
      ask(puzzleApi.help(puzzle.id, line), ({ solution }) => send({ kind: 'reveal', solution })),
  };
}

export type PuzzleController = ReturnType<typeof useAttempt>;

// What to say of an attempt. Each claim is one that was proved when the puzzle was made.

/**
 * A puzzle counts the winner's own moves, and every screen counts both sides'. A loss is one move
 * longer than the win that follows it.
 */
const winLength = (own: number) => 2 * own - 1;
const lossLength = (own: number) => 2 * own;

/** One of a person's own mistakes may have several defences. */
const defences = ({ themes }: Puzzle) => (themes.includes('only-defence') ? 'one' : 'several');

export const task = (words: PuzzleWords, puzzle: Puzzle) =>
  puzzle.goal === 'win' ? words.winIn(winLength(puzzle.moves)) : words.defend[defences(puzzle)];

const proved = (words: PuzzleWords, puzzle: Puzzle) =>
  puzzle.safe_for
    ? words.provedDefence[defences(puzzle)](lossLength(puzzle.moves), lossLength(puzzle.safe_for))
    : words.provedWin(winLength(puzzle.moves));

/** `name` puts a move into words. */
export function feedback(
  words: PuzzleWords,
  puzzle: Puzzle,
  { phase, line, verdict }: Attempt,
  name: (move: string) => string,
): { title: string; text: string } {
  const left = puzzle.moves - line.length / 2;
  if (phase === 'solved') return { title: words.solved, text: proved(words, puzzle) };
  if (phase === 'shown') return { title: words.theSolution, text: proved(words, puzzle) };
  if (phase === 'wrong' && verdict) {
    const reply = name(verdict.reply ?? '');
    if (verdict.fault === 'slower') return { title: words.tooSlow, text: words.slower };
    const text = {
      ends: words.ends,
      loses: words.loses(reply, winLength(verdict.within ?? 1)),
      held: left > 1 ? words.held(reply, winLength(left - 1)) : words.noLine,
    }[verdict.fault ?? 'ends'];
    return { title: words.wrong, text };
  }
  const reply = line.at(-1);
  if (reply) {
    const goal = words.winIn(winLength(left));
    const title = verdict ? `${words.right} ${goal}` : goal;
    return { title, text: words.replied(name(reply)) };
  }
  const text =
    puzzle.goal === 'win'
      ? words.findWin(winLength(left))
      : words.findDefence[defences(puzzle)](lossLength(left));
  return { title: task(words, puzzle), text };
}
