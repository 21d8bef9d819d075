import { useEffect, useRef } from 'preact/hooks';
import { useWords } from '../preferences';
import { href, type Route } from '../routes';
import { Button } from '../ui/button';
import { Icon, type IconName } from '../ui/icon';
import { isOver, mayMove } from './attempt';
import type { Solving } from './use-attempt';
import { usePuzzleWords } from './words';

function Link(props: { to: Route; icon: IconName; kind?: string; children: string }) {
  return (
    <a class={`button ${props.kind ?? 'quiet'}`} href={href(props.to)}>
      <Icon name={props.icon} />
      <span>{props.children}</span>
    </a>
  );
}

/** The keyboard goes to what comes next, and after a wrong move back to where it was. */
function useFocus(phase: string) {
  const bar = useRef<HTMLDivElement>(null);
  const before = useRef<Element | null>(null);
  useEffect(() => {
    const onward = bar.current?.querySelector<HTMLElement>('.primary');
    if (phase === 'judging') before.current = document.activeElement;
    else if (onward) onward.focus();
    else if (document.activeElement === document.body) {
      const back = before.current?.isConnected ? before.current : document.querySelector('h1');
      (back as HTMLElement | null)?.focus();
    }
  }, [phase]);
  return bar;
}

export function Actions({ solving, next }: { solving: Solving; next: Route }) {
  const [words, own] = [useWords(), usePuzzleWords()];
  const { attempt, send, reveal, source } = solving;
  const bar = useFocus(attempt.phase);
  const analyse = (
    <Link to={{ page: 'analyse', source }} icon="analyse">
      {own.analyse}
    </Link>
  );
  const solution = (
    <Button kind="quiet" icon="flag" off={attempt.phase === 'judging'} onClick={reveal}>
      {own.solution}
    </Button>
  );
  if (isOver(attempt)) {
    return (
      <div key="over" class="toolbar" ref={bar}>
        <Button kind="quiet" icon="undo" onClick={() => send({ kind: 'restart' })}>
          {own.again}
        </Button>
        {analyse}
        <Link to={next} icon="right" kind="primary">
          {next.page === 'puzzle' ? own.next : own.all}
        </Link>
      </div>
    );
  }
  if (attempt.phase === 'wrong') {
    return (
      <div key="wrong" class="toolbar" ref={bar}>
        {analyse}
        {solution}
        <Button kind="primary" icon="undo" onClick={() => send({ kind: 'take-back' })}>
          {words.retry}
        </Button>
      </div>
    );
  }
  return (
    <div key="solving" class="toolbar" ref={bar}>
      <Button
        kind="quiet"
        icon="hint"
        off={!mayMove(attempt)}
        onClick={() => send({ kind: 'hint' })}
      >
        {words.play.hint}
      </Button>
      {solution}
      <Link to={next} icon="right">
        {own.skip}
      </Link>
    </div>
  );
}
