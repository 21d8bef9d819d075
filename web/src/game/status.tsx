/** The two lines that say whose turn it is, what just happened, or why a move is not allowed. */
import { capital, headline, isYou, moveName, playerName } from '../i18n/describe';
import type { Words } from '../i18n/en';
import { useWords } from '../preferences';
import { hintText } from './hint';
import { isComputersTurn, isPersonsTurn, type State, shown } from './state';
import { type Detail, pressing, StatusLine } from './status-line';
import type { Table } from './use-game';

export function title(words: Words, state: State): string {
  const { game, viewing } = state;
  const player = game.now.to_move;
  const name = playerName(words, game.seats, player);
  if (viewing !== null) return words.play.viewing(viewing, game.steps.length);
  if (game.outcome) return headline(words, game.seats, game.outcome);
  if (isComputersTurn(game)) return words.play.thinking(name);
  return isYou(game.seats, player) ? words.play.yourTurn : words.play.turnOf(name);
}

function advice({ play: { how } }: Words, { game }: State): string {
  if (game.board.family === 'cage') {
    return game.options.some((option) => option.piece && option.step) ? how.drop : how.noCubes;
  }
  if (game.board.turning) return how.turn;
  return game.board.gravity ? how.peg : how.place;
}

/** The hint or the preview that the player is in the middle of, if any. */
export function underWay(words: Words, state: State, hinting: boolean): string | undefined {
  const hint = hintText(words, state);
  if (hint) return hint;
  if (state.armed) return `${capital(moveName(words, state.game.board, state.armed.move))}.`;
  return hinting ? words.play.hinting : undefined;
}

/** Until everyone has moved once, how to. After that, what the last player did matters more. */
export function commentary(words: Words, state: State): string | undefined {
  const { board, seats, steps, options } = state.game;
  const { last } = shown(state);
  const needed = steps.length < seats.length || advice(words, state) === words.play.how.noCubes;
  if (isPersonsTurn(state) && options.length > 0 && needed) return advice(words, state);
  if (!last) return undefined;
  return words.say.by(playerName(words, seats, last.player), moveName(words, board, last.move));
}

function detail(words: Words, { state, computer, hinting }: Table): Detail {
  const text =
    underWay(words, state, hinting) ??
    (computer === 'thinking' ? commentary(words, state) : words.play[computer]);
  return { text: text ?? (state.game.id ? '' : words.play.shared) };
}

export function Status({ table }: { table: Table }) {
  const words = useWords();
  const { game, viewing } = table.state;
  return (
    <StatusLine
      table={table}
      title={title(words, table.state)}
      detail={pressing(words, table.state) ?? detail(words, table)}
      busy={isComputersTurn(game) && viewing === null}
    />
  );
}
