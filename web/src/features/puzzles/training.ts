/** One go at a step of a line: a puzzle's attempt, with the solver judging each move as it comes. */

import { useEffect, useState } from 'preact/hooks';
import { explain } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { useVisitState } from '../../app/storage';
import { useViewer } from '../../board/viewer';
import { type Answer, type Line, trainerApi } from './api';
import {
  type Attempt,
  type AttemptEvent,
  FRESH,
  mayMove,
  proceed,
  seatsFor,
  usePlayback,
} from './attempt';
import type { TrainerWords } from './trainer-words';

interface Training {
  readonly step: number;
  readonly attempt: Attempt;
  /** The answer to the latest move, and to the latest that kept the win. */
  readonly answer: Answer | null;
  readonly kept: Answer | null;
  /** Whether a move was proved wrong, or a hint was taken. */
  readonly slipped: boolean;
}

export const begin = (step: number): Training => ({
  step,
  attempt: FRESH,
  answer: null,
  kept: null,
  slipped: false,
});

/** A move that could not be settled is taken back like a wrong one, but is not held against one. */
const isMiss = ({ verdict }: Answer) => !['won', 'keeps', 'unknown'].includes(verdict);

export function answered(training: Training, answer: Answer): Training {
  const keeps = answer.verdict === 'keeps';
  const fault = keeps || answer.verdict === 'won' ? null : ('held' as const);
  const verdict = { fault, reply: (keeps && answer.line[0]) || null, within: null };
  return {
    ...training,
    attempt: proceed(training.attempt, { kind: 'judged', verdict, show: answer.line }),
    answer,
    kept: keeps ? answer : training.kept,
    slipped: training.slipped || isMiss(answer),
  };
}

export function useTraining(listed: Line) {
  const words = useWords();
  const [line, setLine] = useState(listed);
  const [training, setTraining] = useVisitState('training', () => begin(listed.next_step));
  const [problem, setProblem] = useState('');
  const [compiling, setCompiling] = useState(false);
  const { step, attempt, kept, slipped } = training;
  const given = line.moves.slice(0, line.steps[step]);
  const source = { game: line.game, moves: [...given, ...attempt.moves] };

  const send = (event: AttemptEvent) =>
    setTraining((before) => ({ ...before, attempt: proceed(before.attempt, event) }));
  const fail = (failure?: unknown) => setProblem(explain(failure, words));
  const note = (right: boolean) => trainerApi.note(line.id, step, right).then(setLine, fail);

  const viewer = useViewer(
    { ...source, seats: seatsFor(1) },
    { onMove: mayMove(attempt) ? ({ move }) => send({ kind: 'move', move }) : undefined },
  );
  usePlayback(viewer, attempt, send);

  useEffect(() => {
    if (attempt.phase !== 'judging') return;
    const request = new AbortController();
    let heard = false;
    const unanswered = (failure?: unknown) => {
      if (heard || request.signal.aborted) return;
      fail(failure);
      send({ kind: 'take-back' });
    };
    setProblem('');
    trainerApi
      .judge(line.id, source.moves, request.signal, {
        compiling: () => setCompiling(true),
        news(answer) {
          heard = true;
          setTraining((before) => answered(before, answer));
          if (!slipped && (isMiss(answer) || answer.verdict === 'won')) note(!isMiss(answer));
        },
      })
      .then(unanswered, unanswered);
    return () => {
      if (!heard) request.abort();
      setCompiling(false);
    };
  }, [attempt.phase]);

  const winning = kept?.hint ?? line.moves[given.length];
  const hinted = attempt.hints > 0 && mayMove(attempt) ? winning : undefined;
  useEffect(() => {
    if (hinted && viewer.current) viewer.dispatch({ kind: 'arm', move: hinted, hint: true });
  }, [hinted, attempt.hints, viewer.current]);

  return {
    line,
    training,
    source,
    problem,
    compiling,
    hinted,
    viewer: viewer.state ? viewer : null,
    loading: viewer,
    send,
    start: (at: number) => setTraining(begin(at)),
    hint() {
      if (!slipped) note(false);
      setTraining((before) => ({ ...before, slipped: true }));
      send({ kind: 'hint' });
    },
  };
}

export type TrainerController = ReturnType<typeof useTraining>;

/** What to say of a step. `name` puts a move into words. */
export function feedback(
  words: TrainerWords,
  line: Line,
  { step, attempt, answer, kept, slipped }: Training,
  name: (move: string) => string,
): { title: string; text: string } {
  if (attempt.phase === 'judging') return { title: words.judging, text: '' };
  if (attempt.phase === 'solved') {
    if (slipped) return { title: words.won, text: words.withHelp };
    if (step === line.steps.length - 1) return { title: words.learnt, text: words.fromTheStart };
    return { title: words.won, text: words.earlierNext };
  }
  if (attempt.phase === 'wrong' && answer) {
    const { verdict, plies } = answer;
    const reply = answer.line[0] ? `${words.replied(name(answer.line[0]))} ` : '';
    if (verdict === 'unknown') return { title: words.unsettled, text: words.unknown(plies ?? 1) };
    if (verdict === 'draws') return { title: words.thrown, text: reply + words.draws };
    if (verdict === 'no-win') return { title: words.thrown, text: reply + words.noWin };
    return { title: words.lost, text: reply ? reply + words.loses(plies) : words.ownGoal };
  }
  if (kept) {
    const reply = words.replied(name(kept.line[0] ?? ''));
    return { title: words.keeps, text: `${reply} ${words.within(kept.plies ?? 1)}` };
  }
  const left = line.moves.length - (line.steps[step] ?? 0);
  return { title: words.task, text: words.left(left) };
}
