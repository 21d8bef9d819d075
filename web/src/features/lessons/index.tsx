/** A lesson, and the way in to it and to the list. The server has judged every try beforehand. */

import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { api } from '../../api/client';
import type { Level } from '../../api/types';
import { explain, useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { go, type RouteProps } from '../../app/routes';
import { useVisitState } from '../../app/storage';
import { SoundButton } from '../../board/feedback';
import type { Highlight } from '../../board/view';
import { useViewer, type Viewer, ViewerBoard } from '../../board/viewer';
import { capital, moveName } from '../../i18n/describe';
import { Button, ErrorMessage, LinkButton, OurRuling } from '../../ui/controls';
import { Icon } from '../../ui/icon';
import { LoadingScreen, Page, Title, TopBar } from '../../ui/page';
import { type Lesson, type LessonStep, lessonApi } from './api';
import { LessonList } from './list';
import { type Action, advance, type LessonProgress, remaining, START } from './progress';
import { useLessonWords } from './words';
import './lessons.css';

/** How long a wrong try, and then the reply that punishes it, stay on the board once at rest. */
const LOOK_MS = 900;

interface LessonProps {
  readonly lesson: Lesson;
  /** The lesson after it in its game's course. */
  readonly next: Lesson | undefined;
}

const isFirst = ({ name, game }: Lesson) => name === game;

/** Stores that a lesson has just been `finished`. Gives the reason if that fails. */
function useSaving({ name }: Lesson, finished: boolean) {
  const words = useWords();
  const [problem, setProblem] = useState('');
  const save = () =>
    lessonApi.finish(name).then(
      () => setProblem(''),
      (failure) => setProblem(explain(failure, words)),
    );
  useEffect(() => {
    if (finished) void save();
  }, [finished]);
  return { problem, save };
}

function Steps({ lesson, next, steps }: LessonProps & { steps: readonly LessonStep[] }) {
  const [words, own] = [useWords(), useLessonWords()];
  const [progress, setProgress] = useVisitState(
    'lesson',
    () => START,
    (kept) => remaining(kept, steps.length).length > 0,
  );
  const act = (action: Action) => setProgress((before) => advance(before, action));
  const { index, done, played, misses, shown } = progress;
  const step = steps[index] as LessonStep;
  const [onward] = remaining(progress, steps.length);
  const saving = useSaving(lesson, onward === undefined);

  const [refuted, setRefuted] = useState(false);
  const refutation = step.refutations[played ?? ''];
  const tried = [played, refuted && refutation].filter((move) => typeof move === 'string');
  const listeners = {
    onMove: ({ move }: { move: string }) => act({ kind: 'try', step, move, legal: true }),
    onRefused: (move: string) => act({ kind: 'try', step, move, legal: false }),
  };
  // Outside the cage, a lesson calls the players by their colours, and so must its refusals.
  const named = (colour: string) => ({ name: capital(colour), level: null });
  const { game } = lesson;
  const seats = game === 'cage' ? undefined : [words.colours.r, words.colours.b].map(named);
  const viewer = useViewer(
    { game, position: step.position, moves: [...step.moves, ...tried], seats },
    done || played ? {} : listeners,
  );

  const resting = viewer.current && !viewer.animating;
  useEffect(() => {
    if (!played) return setRefuted(false);
    if (done || !resting) return;
    const goOn = () => (refutation && !refuted ? setRefuted(true) : act({ kind: 'take-back' }));
    const timer = setTimeout(goOn, LOOK_MS);
    return () => clearTimeout(timer);
  }, [done, played, resting, refuted]);

  // A step may start where the last one ended, and must not start with its refusal.
  useEffect(() => viewer.dispatch({ kind: 'notice', notice: null }), [index, done, shown]);

  const helping = viewer.current && !played && (shown || misses > 0);
  const example = viewer.state?.game.options.find(({ move }) => move === step.example);
  const showing = helping && shown ? example : undefined;
  // The clue marks pieces where they stand, and a previewed twist or flip moves them.
  const clue = helping && showing?.piece !== null && !viewer.state?.armed ? step.clue : null;
  const cells = viewer.current ? (done ? step.shown : step.marked) : null;
  const highlights = useMemo(
    () => [cells, clue].flatMap((it): Highlight[] => (it ? [{ cells: it, kind: 'hint' }] : [])),
    [cells, clue],
  );
  useEffect(() => {
    if (showing?.piece) viewer.dispatch({ kind: 'pick', piece: showing.piece });
  }, [showing]);

  if (!viewer.state) return <LoadingScreen {...viewer} />;
  const achieved = done ? (onward === undefined ? 'win' : 'right') : undefined;
  const kind = `${isFirst(lesson) ? '' : 'further'} ${played ? 'played' : ''}`;
  return (
    <div class={`game lesson ${kind}`} data-step={step.id}>
      <TopBar title={lesson.title} back={{ to: { page: 'lessons' }, label: own.all }}>
        <SoundButton />
      </TopBar>
      <main aria-busy={!viewer.current}>
        <Dots
          count={steps.length}
          progress={progress}
          onGo={(to) => act({ kind: 'go', index: to })}
        />
        <Instructions {...{ lesson, next, step, progress, onward, saving, viewer, act }} />
        <ViewerBoard
          viewer={viewer}
          highlights={highlights}
          preview={showing?.step}
          exercise={{ achieved }}
        />
      </main>
    </div>
  );
}

function OneLesson(props: LessonProps) {
  const loaded = useLoaded(() => lessonApi.steps(props.lesson.name));
  return loaded.value ? <Steps {...props} steps={loaded.value} /> : <LoadingScreen {...loaded} />;
}

export default function LessonsScreen({ route }: RouteProps<'lesson' | 'lessons'>) {
  const own = useLessonWords();
  const loaded = useLoaded(lessonApi.all);
  const all = loaded.value;
  if (!all) return <LoadingScreen {...loaded} />;
  if (route.page === 'lessons') return <LessonList all={all} />;
  const at = all.findIndex(({ name }) => name === route.name);
  const [lesson, next] = [all[at], all[at + 1]];
  if (lesson)
    return <OneLesson lesson={lesson} next={next?.game === lesson.game ? next : undefined} />;
  return (
    <Page kind="narrow waiting">
      <Title>{own.missing}</Title>
      <LinkButton kind="primary" to={{ page: 'lessons' }}>
        {own.all}
      </LinkButton>
    </Page>
  );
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

interface InstructionsProps extends LessonProps {
  readonly step: LessonStep;
  /** The step to do next, unless all are done. */
  readonly onward: number | undefined;
  readonly saving: ReturnType<typeof useSaving>;
  readonly progress: LessonProgress;
  readonly viewer: Viewer;
  readonly act: (action: Action) => void;
}

function useRemark({ step, progress, saving, viewer }: InstructionsProps): {
  text: string;
  ours?: boolean;
} {
  const words = useWords();
  const own = useLessonWords();
  const { state, problem } = viewer;
  if (problem) return { text: problem };
  if (saving.problem) return { text: own.unsaved(saving.problem) };
  if (progress.done) return { text: step.lesson, ours: step.ours };
  if (state.notice) return state.notice;
  if (state.armed) return { text: own.again };
  if (progress.shown && !progress.played) {
    return { text: own.tryThis(moveName(words, state.game.board, step.example)) };
  }
  return { text: step.help[progress.missed ?? ''] ?? '' };
}

function Instructions(props: InstructionsProps) {
  const { lesson, next, step, onward, saving, progress, viewer, act } = props;
  const words = useWords();
  const own = useLessonWords();
  const task = useRef<HTMLHeadingElement>(null);
  const lead = useRef<HTMLDivElement>(null);
  const { index, done, misses } = progress;
  const { text, ours } = useRemark(props);
  const { armed } = viewer.state;

  useEffect(() => {
    (done ? lead.current?.querySelector<HTMLElement>('.button') : task.current)?.focus({
      preventScroll: true,
    });
  }, [index, done]);

  function button() {
    if (viewer.problem) return <Button onClick={viewer.reload}>{words.retry}</Button>;
    if (saving.problem) return <Button onClick={saving.save}>{words.retry}</Button>;
    if (done) {
      if (onward === undefined) return <WhatNext lesson={lesson} next={next} />;
      return (
        <Button kind="primary" onClick={() => act({ kind: 'go', index: onward })}>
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

  const ending = isFirst(lesson) ? own.ready : own.finished;
  const praise = onward === undefined ? ending : own.praise[index % own.praise.length];
  return (
    <div class={`instructions ${done ? 'done' : ''}`}>
      <h2 ref={task} tabIndex={-1}>
        {done && <Icon name="tick" />}
        {done ? praise : step.task}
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

/** A first lesson leads to the easiest computer, and a whole course to one that looks ahead. */
function WhatNext({ lesson, next }: LessonProps) {
  const own = useLessonWords();
  const first = isFirst(lesson);
  return (
    <>
      {(first || !next) && <PlayComputer game={lesson.game} level={first ? 'random' : 'casual'} />}
      {next && (
        <LinkButton kind={first ? 'quiet' : 'primary'} to={{ page: 'lesson', name: next.name }}>
          {own.nextLesson}
        </LinkButton>
      )}
    </>
  );
}

/** One tap to a game. */
function PlayComputer({ game, level }: { game: string; level: Level }) {
  const words = useWords();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  function begin() {
    setBusy(true);
    api
      .create(
        { game },
        [null, level].map((each) => ({ name: '', level: each })),
      )
      .then(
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
