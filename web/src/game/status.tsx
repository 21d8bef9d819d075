/** The two lines that say whose turn it is, what just happened, or why a move is not allowed. */
import { capital, headline, isYou, moveName, playerName } from '../i18n/describe';
import type { Words } from '../i18n/en';
import { useWords } from '../preferences';
import { hintText } from './hint';
import { isComputersTurn, isPersonsTurn, shown } from './state';
import { type Detail, pressing, StatusLine } from './status-line';
import type { Table } from './use-game';

function title(words: Words, { state }: Table): string {
  const { game, viewing } = state;
  const player = game.now.to_move;
  const name = playerName(words, game.seats, player);
  if (viewing !== null) return words.play.viewing(viewing, game.steps.length);
  if (game.outcome) return headline(words, game.seats, game.outcome);
  if (isComputersTurn(game)) return words.play.thinking(name);
  return isYou(game.seats, player) ? words.play.yourTurn : words.play.turnOf(name);
}

function advice({ play: { how } }: Words, { state: { game } }: Table): string {
  if (game.board.family === 'cage') {
    return game.options.some((option) => option.piece && option.step) ? how.drop : how.noCubes;
  }
  if (game.board.turning) return how.turn;
  return game.board.gravity ? how.peg : how.place;
}

function detail(words: Words, table: Table): Detail {
  const { state, computer } = table;
  const { board, seats, steps } = state.game;
  const { last } = shown(state);
  const hint = hintText(words, state);
  if (hint) return { text: hint };
  if (state.armed) return { text: `${capital(moveName(words, board, state.armed.move))}.` };
  if (table.hinting) return { text: words.play.hinting };
  if (computer !== 'thinking') return { text: words.play[computer] };
  const turn = isPersonsTurn(state);
  // Until everyone has moved once, say how to. After that, what the last player did matters more.
  const needed = steps.length < seats.length || advice(words, table) === words.play.how.noCubes;
  if (turn && needed) return { text: advice(words, table) };
  if (!last) return { text: state.game.id ? '' : words.play.shared };
  const name = playerName(words, seats, last.player);
  return { text: words.say.by(name, moveName(words, board, last.move)) };
}

export function Status({ table }: { table: Table }) {
  const words = useWords();
  const { game, viewing } = table.state;
  return (
    <StatusLine
      table={table}
      title={title(words, table)}
      detail={pressing(words, table.state) ?? detail(words, table)}
      busy={isComputersTurn(game) && viewing === null}
    />
  );
}
