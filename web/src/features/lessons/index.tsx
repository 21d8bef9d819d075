/** A first lesson. The server has judged every try, so this only shows what it says. */

import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { api } from '../../api/client';
import { explain, useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { go, type RouteProps } from '../../app/routes';
import { useVisitState } from '../../app/storage';
import { SoundButton } from '../../board/feedback';
import type { Highlight } from '../../board/view';
import { useViewer, type Viewer, ViewerBoard } from '../../board/viewer';
import { capital, moveName } from '../../i18n/describe';
import { Button, ErrorMessage, OurRuling } from '../../ui/controls';
import { Icon } from '../../ui/icon';
import { LoadingScreen, TopBar } from '../../ui/page';
import { type LessonStep, lessonApi } from './api';
import { type Action, advance, type LessonProgress, START } from './progress';
import { useLessonWords } from './words';
import './lessons.css';

/** How long a wrong try stays on the board once it has come to rest. */
const LOOK_MS = 900;

function Lesson({ name, steps }: { name: 'cage' | 'qubic'; steps: readonly LessonStep[] }) {
  const words = useWords();
  const [progress, setProgress] = useVisitState(
    'lesson',
    () => START,
    ({ passed }) => !passed.includes(steps.length - 1),
  );
  const act = (action: Action) => setProgress((before) => advance(before, action));
  const { index, done, played, misses, shown } = progress;
  const step = steps[index] as LessonStep;

  const moves = played ? [...step.moves, played] : step.moves;
  const listeners = {
    onMove: ({ move }: { move: string }) => act({ kind: 'try', step, move, legal: true }),
    onRefused: (move: string) => act({ kind: 'try', step, move, legal: false }),
  };
  // Qubic's lesson calls the players by their colours, and so must its refusals.
  const named = (colour: string) => ({ name: capital(colour), level: null });
  const seats = name === 'qubic' ? [words.colours.r, words.colours.b].map(named) : undefined;
  const viewer = useViewer(
    { game: name, position: step.position, moves, seats },
    done || played ? {} : listeners,
  );

  const resting = viewer.current && !viewer.animating;
  useEffect(() => {
    if (done || !played || !resting) return;
    const timer = setTimeout(() => act({ kind: 'take-back' }), LOOK_MS);
    return () => clearTimeout(timer);
  }, [done, played, resting]);

  // A step may start where the last one ended, and must not start with its refusal.
  useEffect(() => viewer.dispatch({ kind: 'notice', notice: null }), [index, done, shown]);

  const helping = viewer.current && !played && (shown || misses > 0);
  const example = viewer.state?.game.options.find(({ move }) => move === step.example);
  const showing = helping && shown ? example : undefined;
  // The clue marks pieces where they stand, and a previewed twist or flip moves them.
  const clue = helping && showing?.piece !== null && !viewer.state?.armed ? step.clue : null;
  const cells = done && viewer.current ? step.shown : clue;
  const highlights = useMemo<Highlight[]>(() => (cells ? [{ cells, kind: 'hint' }] : []), [cells]);
  useEffect(() => {
    if (showing?.piece) viewer.dispatch({ kind: 'pick', piece: showing.piece });
  }, [showing]);

  if (!viewer.state) return <LoadingScreen {...viewer} />;
  return (
    <div class={`game lesson ${played ? 'played' : ''}`} data-step={step.id}>
      <TopBar title={words.learn[name].title}><SoundButton /></TopBar>
      <main aria-busy={!viewer.current}>
        <Dots
          count={steps.length}
          progress={progress}
          onGo={(to) => act({ kind: 'go', index: to })}
        />
        <Instructions {...{ step, progress, viewer, act }} last={index === steps.length - 1} />
        <ViewerBoard viewer={viewer} highlights={highlights} preview={showing?.step} exercise={{ achieved: done ? (index === steps.length - 1 ? 'win' : 'right') : undefined }} />
      </main>
    </div>
  );
}

export default function LessonScreen({ route: { name } }: RouteProps<'lesson'>) {
  const loaded = useLoaded(() => lessonApi.steps(name));
  return loaded.value ? <Lesson name={name} steps={loaded.value} /> : <LoadingScreen {...loaded} />;
}

interface DotsProps {
  readonly count: number;
  readonly progress: LessonProgress;
  readonly onGo: (index: number) => void;
}

/** A dot for each step, which also leads to it. */
function Dots({ count, progress: { index, passed }, onGo }: DotsProps) {
  const own = useLessonWords();
  return (
    <ol class="steps" aria-label={own.steps}>
      {Array.from({ length: count }, (_, step) => (
        <li key={step}>
          <button
            type="button"
            class={passed.includes(step) ? 'passed' : ''}
            aria-label={own.step(step + 1, count, passed.includes(step))}
            aria-current={step === index ? 'step' : undefined}
            onClick={() => onGo(step)}
          />
        </li>
      ))}
    </ol>
  );
}

// What to do, how the last try went, and the one button that leads on.

interface InstructionsProps {
  readonly step: LessonStep;
  readonly last: boolean;
  readonly progress: LessonProgress;
  readonly viewer: Viewer;
  readonly act: (action: Action) => void;
}

function useRemark({ step, progress, viewer }: InstructionsProps): {
  text: string;
  ours?: boolean;
} {
  const words = useWords();
  const own = useLessonWords();
  const { state, problem } = viewer;
  if (problem) return { text: problem };
  if (progress.done) return { text: step.lesson, ours: step.ours };
  if (state.notice) return state.notice;
  if (state.armed) return { text: own.again };
  if (progress.shown && !progress.played) {
    return { text: own.tryThis(moveName(words, state.game.board, step.example)) };
  }
  return { text: step.help[progress.missed ?? ''] ?? '' };
}

function Instructions(props: InstructionsProps) {
  const { step, last, progress, viewer, act } = props;
  const words = useWords();
  const own = useLessonWords();
  const task = useRef<HTMLHeadingElement>(null);
  const lead = useRef<HTMLDivElement>(null);
  const { index, done, misses } = progress;
  const { text, ours } = useRemark(props);
  const { armed, game } = viewer.state;

  useEffect(() => {
    (done ? lead.current?.querySelector('button') : task.current)?.focus({ preventScroll: true });
  }, [index, done]);

  function button() {
    if (viewer.problem) return <Button onClick={viewer.reload}>{words.retry}</Button>;
    if (done && last) return <FirstGame game={game.board.game} />;
    if (done) {
      return (
        <Button kind="primary" onClick={() => act({ kind: 'go', index: index + 1 })}>
          {own.next}
        </Button>
      );
    }
    if (armed) {
      return (
        <Button kind="primary" onClick={() => viewer.onBoard({ kind: 'play', move: armed.move })}>
          {words.play.confirm}
        </Button>
      );
    }
    return (
      <Button kind="quiet" icon="hint" onClick={() => act({ kind: 'show' })}>
        {own.show}
      </Button>
    );
  }

  return (
    <div class={`instructions ${done ? 'done' : ''}`}>
      <h2 ref={task} tabIndex={-1}>
        {done && <Icon name="tick" />}
        {done ? (last ? own.ready : own.praise[index % own.praise.length]) : step.task}
      </h2>
      <div class="remark" role="status">
        <p key={misses}>
          {text} {ours && <OurRuling />}
        </p>
        {ours && done && <p class="soft">{own.ours}</p>}
      </div>
      <div class="leads" ref={lead}>
        {button()}
      </div>
    </div>
  );
}

const SEATS = [
  { name: '', level: null },
  { name: '', level: 'random' },
] as const;

/** One tap to a game against the easiest computer. */
function FirstGame({ game }: { game: string }) {
  const words = useWords();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  function begin() {
    setBusy(true);
    api.create({ game }, SEATS).then(
      ({ id }) => go({ page: 'game', id: id ?? '' }),
      (failure) => {
        setProblem(explain(failure, words));
        setBusy(false);
      },
    );
  }
  return (
    <>
      <Button kind="primary" off={busy} onClick={begin}>
        {useLessonWords().play}
      </Button>
      <ErrorMessage>{problem}</ErrorMessage>
    </>
  );
}
