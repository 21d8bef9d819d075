/** Stepping through a line, with buttons or with the arrow keys. */
import { useLayoutEffect } from 'preact/hooks';
import { useWords } from '../preferences';
import { Button } from '../ui/button';
import type { Walk } from './use-tree';
import { useOwnWords } from './words';

const KEYS = ['Home', 'ArrowLeft', 'ArrowRight', 'End'];

/** At the end of a line, the step on is the `best` move, if there is one. */
export function Steps({ walk, best }: { walk: Walk; best: string | undefined }) {
  const [{ play }, own] = [useWords(), useOwnWords()];
  const { ahead, tree } = walk;
  const ply = tree.at.length;
  const to = (plies: number) =>
    plies >= 0 && plies <= ahead.length && plies !== ply ? () => walk.go(ahead, plies) : null;
  const onward = ply === ahead.length && best ? () => walk.play(best) : null;
  const steps = [
    ['first', play.first, to(0)],
    ['back', play.previous, to(ply - 1)],
    ['next', onward ? own.playBest : play.next, onward ?? to(ply + 1)],
    ['last', own.end, to(ahead.length)],
  ] as const;

  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const step = steps[KEYS.indexOf(event.key)];
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      const elsewhere = (event.target as Element).closest('dialog, aside');
      if (!step || modified || elsewhere || event.defaultPrevented) return;
      event.preventDefault();
      step[2]?.();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });

  return (
    <div class="stepper">
      {steps.map(([icon, label, act]) => (
        <Button key={icon} kind="quiet" {...{ icon, label }} off={!act} onClick={() => act?.()} />
      ))}
    </div>
  );
}
