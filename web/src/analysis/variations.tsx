/** The moves tried: the main line, with each side line set in where it branches off. */
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Game } from '../api/types';
import { Button } from '../ui/button';
import { Chip } from './chip';
import { type Path, shared } from './tree';
import type { Walk } from './use-tree';
import { useOwnWords } from './words';

/** Of a very long line, only this many moves on each side of the one shown are listed. */
const NEARBY = 150;

interface Props {
  readonly game: Game;
  readonly walk: Walk;
}

/** The first of `lines` from the ply `from`, which they all share. */
function Branch({ game, walk, lines, from }: Props & { lines: readonly Path[]; from: number }) {
  const own = useOwnWords();
  const { at } = walk.tree;
  const [line = [], ...others] = lines;
  const forks = others.map((other) => shared(other, line));
  const trodden = shared(at, line);
  const parts: JSX.Element[] = [];
  const first = Math.max(from, trodden - NEARBY);
  for (let ply = first; ply < Math.min(line.length, Math.max(first, trodden) + NEARBY); ply++) {
    const current = ply + 1 === at.length && trodden === at.length;
    parts.push(
      <Chip
        key={ply}
        {...{ game, current, move: line[ply] ?? '', ply: ply + 1 }}
        numbered
        stop={current || (at.length === 0 && ply === 0)}
        onClick={() => walk.go(line, ply + 1)}
      />,
    );
    const rivals = others.filter((_, n) => forks[n] === ply);
    for (const move of new Set(rivals.map((other) => other[ply]))) {
      const group = rivals.filter((other) => other[ply] === move);
      parts.push(
        <fieldset key={`${ply} ${move}`} class="chips side-line" aria-label={own.sideLine}>
          <Branch game={game} walk={walk} lines={group} from={ply} />
        </fieldset>,
      );
    }
  }
  return <>{parts}</>;
}

export function Variations({ game, walk }: Props) {
  const own = useOwnWords();
  const { lines, at } = walk.tree;
  const box = useRef<HTMLDivElement>(null);
  // Only the box scrolls: on a phone, scrolling the page would take the board out of sight.
  useEffect(() => {
    const chip = box.current?.querySelector<HTMLElement>('[aria-current=true]');
    box.current?.scrollTo(0, (chip?.offsetTop ?? 0) - box.current.clientHeight / 2);
  }, [at]);
  return (
    <section class="tried" aria-label={own.tried}>
      <div class="chips" ref={box}>
        {lines[0]?.length === 0 && <p class="soft">{own.tryOne}</p>}
        <Branch game={game} walk={walk} lines={lines} from={0} />
      </div>
      {walk.sideLine && (
        <Button kind="quiet small" icon="undo" onClick={walk.sideLine.leave}>
          {own.toMain}
        </Button>
      )}
    </section>
  );
}
