/** The tree of moves tried, and the controls that move about in it. */

import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Game } from '../../api/types';
import { useWords } from '../../app/preferences';
import { isShortcut } from '../../app/util';
import { moveName, playerName } from '../../i18n/describe';
import { Button } from '../../ui/controls';
import { Icon, type IconName } from '../../ui/icon';
import { PieceToken } from '../../ui/pieces';
import { Keeping } from './comments';
import { type Path, shared, type TreeCursor } from './tree';
import { useAnalysisWords } from './words';

interface MoveAt {
  readonly game: Game;
  readonly move: string;
  /** From 1. */
  readonly ply: number;
}

const moverOf = ({ game: { start, seats }, ply }: MoveAt) =>
  ((start.to_move + ply - 2) % seats.length) + 1;

function iconOf({ game: { board }, move }: MoveAt): IconName {
  const reversed = move.endsWith("'");
  if (board.family === 'grid') return reversed ? 'anticlockwise' : 'clockwise';
  if (move === 'flip') return 'flip';
  return move.startsWith('U') !== reversed ? 'left' : 'right';
}

/** The piece that a move adds, or the way that it turns. */
export function MoveSign(props: MoveAt) {
  const { board } = props.game;
  const key = board.family === 'cage' ? props.move[0] : String(moverOf(props));
  const piece = /\d/.test(props.move) && board.pieces.find((each) => each.key === key);
  return piece ? <PieceToken board={board} piece={piece} /> : <Icon name={iconOf(props)} />;
}

interface MoveChipProps extends MoveAt {
  readonly current?: boolean;
  /** Whether the Tab key stops here. Arrows reach the others. */
  readonly stop: boolean;
  readonly numbered?: boolean;
  readonly onClick: () => void;
}

/** A move in a line. */
export function MoveChip(props: MoveChipProps) {
  const words = useWords();
  const { game, move, ply, current, stop, numbered, onClick } = props;
  const name = playerName(words, game.seats, moverOf(props));
  const story = words.say.by(name, moveName(words, game.board, move));
  return (
    <button
      type="button"
      class="chip"
      tabIndex={stop ? 0 : -1}
      aria-current={current}
      aria-label={`${ply} ${move}. ${story}`}
      title={story}
      onClick={onClick}
    >
      {numbered && <span class="number">{ply} </span>}
      <MoveSign {...props} />
      <code>{move}</code>
    </button>
  );
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** A key handler for lines that wrap: arrows move the focus in reading order. */
export function moveAlong(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (!step || isShortcut(event)) return;
  event.preventDefault();
  const chips = [...(event.currentTarget as Element).querySelectorAll('button')];
  chips[chips.indexOf(event.target as HTMLButtonElement) + step]?.focus();
}

// The moves tried: the main line, with each side line set in where it branches off.

/** Of a very long line, only this many moves on each side of the one shown are listed. */
const NEARBY = 150;

interface VariationsProps {
  readonly game: Game;
  readonly cursor: TreeCursor;
}

function Comment({ text }: { text: string }) {
  return text ? (
    <p class="comment" dir="auto">
      {text}
    </p>
  ) : null;
}

/** The first of `lines` from the ply `from`, which they all share. */
function Branch({
  game,
  cursor,
  lines,
  from,
}: VariationsProps & { lines: readonly Path[]; from: number }) {
  const own = useAnalysisWords();
  const { at } = cursor.tree;
  const [line = [], ...others] = lines;
  const forks = others.map((other) => shared(other, line));
  const reached = shared(at, line);
  const parts: JSX.Element[] = [];
  const first = Math.max(from, reached - NEARBY);
  for (let ply = first; ply < Math.min(line.length, Math.max(first, reached) + NEARBY); ply++) {
    const current = ply + 1 === at.length && reached === at.length;
    parts.push(
      <MoveChip
        key={ply}
        {...{ game, current, move: line[ply] ?? '', ply: ply + 1 }}
        numbered
        stop={current || (at.length === 0 && ply === 0)}
        onClick={() => cursor.go(line, ply + 1)}
      />,
      <Comment key={`${ply} said`} text={cursor.notes.commentAt(line.slice(0, ply + 1))} />,
    );
    if (line === cursor.tree.lines[0] && ply + 1 === cursor.notes.played && line[ply + 1]) {
      parts.push(
        <span key="played" class="played">
          {own.playedToHere}
        </span>,
      );
    }
    const rivals = others.filter((_, n) => forks[n] === ply);
    for (const move of new Set(rivals.map((other) => other[ply]))) {
      const group = rivals.filter((other) => other[ply] === move);
      parts.push(
        <fieldset key={`${ply} ${move}`} class="chips side-line" aria-label={own.sideLine}>
          <Branch game={game} cursor={cursor} lines={group} from={ply} />
        </fieldset>,
      );
    }
  }
  return <>{parts}</>;
}

export function Variations({ game, cursor }: VariationsProps) {
  const own = useAnalysisWords();
  const { lines, at } = cursor.tree;
  const box = useRef<HTMLDivElement>(null);
  // Only the box scrolls: on a phone, scrolling the page would take the board out of sight.
  useEffect(() => {
    const chip = box.current?.querySelector<HTMLElement>('[aria-current=true]');
    box.current?.scrollTo(0, (chip?.offsetTop ?? 0) - box.current.clientHeight / 2);
  }, [at]);
  return (
    <section class="tried" aria-label={own.tried}>
      <div class="chips" ref={box}>
        <Comment text={cursor.notes.commentAt([])} />
        {lines[0]?.length === 0 && <p class="soft">{own.tryOne}</p>}
        <Branch game={game} cursor={cursor} lines={lines} from={0} />
      </div>
      {cursor.sideLine && (
        <Button kind="quiet small" icon="undo" onClick={cursor.sideLine.leave}>
          {own.toMain}
        </Button>
      )}
      <Keeping cursor={cursor} />
    </section>
  );
}

// Stepping through a line, with buttons or with the arrow keys.

const KEYS = ['Home', 'ArrowLeft', 'ArrowRight', 'End'];

/** At the end of a line, the step on is the `best` move, if there is one. */
export function Steps({ cursor, best }: { cursor: TreeCursor; best: string | undefined }) {
  const [{ play }, own] = [useWords(), useAnalysisWords()];
  const { ahead, tree } = cursor;
  const ply = tree.at.length;
  const to = (plies: number) =>
    plies >= 0 && plies <= ahead.length && plies !== ply ? () => cursor.go(ahead, plies) : null;
  const onward = ply === ahead.length && best ? () => cursor.play(best) : null;
  const steps = [
    ['first', play.first, to(0)],
    ['back', play.previous, to(ply - 1)],
    ['next', onward ? own.playBest : play.next, onward ?? to(ply + 1)],
    ['last', own.end, to(ahead.length)],
  ] as const;

  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const step = steps[KEYS.indexOf(event.key)];
      const modified = isShortcut(event) || event.shiftKey;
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
