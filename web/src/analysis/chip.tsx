import type { Game } from '../api/types';
import { moveName, playerName } from '../i18n/describe';
import { useWords } from '../preferences';
import { Icon, type IconName } from '../ui/icon';
import { PieceToken } from '../ui/token';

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

interface Props extends MoveAt {
  readonly current?: boolean;
  /** Whether the Tab key stops here. Arrows reach the others. */
  readonly stop: boolean;
  readonly numbered?: boolean;
  readonly onClick: () => void;
}

/** A move in a line. */
export function Chip(props: Props) {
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
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const chips = [...(event.currentTarget as Element).querySelectorAll('button')];
  chips[chips.indexOf(event.target as HTMLButtonElement) + step]?.focus();
}
