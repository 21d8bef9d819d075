/** What to do, how the last try went, and the one button that leads on. */
import { useEffect, useRef } from 'preact/hooks';
import { moveName } from '../i18n/describe';
import { useWords } from '../preferences';
import type { Study } from '../study/use-study';
import { Button } from '../ui/button';
import { Icon } from '../ui/icon';
import type { LessonStep } from './api';
import { FirstGame } from './first-game';
import type { Action, Progress } from './progress';
import { useLessonWords } from './words';

interface Props {
  readonly step: LessonStep;
  readonly last: boolean;
  readonly progress: Progress;
  readonly study: Study;
  readonly act: (action: Action) => void;
}

function useRemark({ step, progress, study }: Props): { text: string; ours?: boolean } {
  const words = useWords();
  const own = useLessonWords();
  const { state, problem } = study;
  if (problem) return { text: problem };
  if (progress.done) return { text: step.lesson, ours: step.ours };
  if (state.notice) return state.notice;
  if (state.armed) return { text: own.again };
  if (progress.shown && !progress.played) {
    return { text: own.tryThis(moveName(words, state.game.board, step.example)) };
  }
  return { text: step.help[progress.missed ?? ''] ?? '' };
}

export function Coach(props: Props) {
  const { step, last, progress, study, act } = props;
  const words = useWords();
  const own = useLessonWords();
  const task = useRef<HTMLHeadingElement>(null);
  const lead = useRef<HTMLDivElement>(null);
  const { index, done, misses } = progress;
  const { text, ours } = useRemark(props);
  const { armed, game } = study.state;

  useEffect(() => {
    (done ? lead.current?.querySelector('button') : task.current)?.focus({ preventScroll: true });
  }, [index, done]);

  function button() {
    if (study.problem) return <Button onClick={study.reload}>{words.retry}</Button>;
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
        <Button kind="primary" onClick={() => study.onBoard({ kind: 'play', move: armed.move })}>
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
    <div class={`coach ${done ? 'done' : ''}`}>
      <h2 ref={task} tabIndex={-1}>
        {done && <Icon name="tick" />}
        {done ? (last ? own.ready : own.praise[index % own.praise.length]) : step.task}
      </h2>
      <div class="remark" role="status">
        <p key={misses}>
          {text}{' '}
          {ours && (
            <span class="tag" title={words.ourRulingMeans}>
              {words.ourRuling}
            </span>
          )}
        </p>
        {ours && done && <p class="soft">{own.ours}</p>}
      </div>
      <div class="leads" ref={lead}>
        {button()}
      </div>
    </div>
  );
}
