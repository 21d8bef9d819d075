/** The colours to drop, the arrows that twist, and the flip. */
import type { Picture } from '../board/view';
import { MoveButton } from '../flat/move-button';
import { capital } from '../i18n/describe';
import { useWords } from '../preferences';
import { Icon } from '../ui/icon';
import { PieceToken } from '../ui/token';
import { isPersonsTurn, pieceInHand } from './state';
import type { Playable } from './use-game';

/** Top layer first: the twists that move the near face left, and right. */
const ARROWS = [
  ['U', "U'"],
  ["E'", 'E'],
  ["D'", 'D'],
] as const;

function Tray({ table: { state, dispatch } }: { table: Playable }) {
  const words = useWords();
  const { board, seats, now } = state.game;
  const turn = isPersonsTurn(state);
  // While a computer moves, the tray stays with the next person.
  const order = seats.map((_, later) => ((now.to_move - 1 + later) % seats.length) + 1);
  const own = order.find((each) => seats[each - 1]?.you);
  const player = own ?? order.find((each) => !seats[each - 1]?.level) ?? now.to_move;
  const inHand = pieceInHand(state, player);
  return (
    <fieldset class="tray" aria-label={words.play.colour}>
      {board.pieces
        .filter((piece) => piece.player === player)
        .map((piece, index) => {
          const left = now.left?.[piece.key] ?? 0;
          const label = capital(words.play.left(left, words.colours[piece.colour]));
          return (
            <button
              key={index}
              type="button"
              aria-label={label}
              title={label}
              aria-pressed={left > 0 && piece.key === inHand}
              aria-disabled={!turn || left === 0}
              onClick={() => turn && left > 0 && dispatch({ kind: 'pick', piece: piece.key })}
            >
              <PieceToken board={board} piece={piece} />
            </button>
          );
        })}
    </fieldset>
  );
}

function LayerIcon({ row }: { row: number }) {
  return (
    <svg class="layers" viewBox="0 0 20 20" aria-hidden="true">
      {[0, 1, 2].map((each) => (
        <rect
          key={each}
          class={each === row ? 'on' : ''}
          y={7 * each}
          width="20"
          height="5.6"
          rx="1.6"
        />
      ))}
    </svg>
  );
}

export function CageControls({ table, picture }: { table: Playable; picture: Picture }) {
  const words = useWords();
  const shared = { board: table.state.game.board, picture, onIntent: table.onBoard };
  return (
    <div class="controls cage">
      <Tray table={table} />
      <fieldset class="twists" aria-label={words.play.twists}>
        {ARROWS.map(([left, right], row) => (
          <div key={left} class="twist">
            <MoveButton {...shared} move={left}>
              <Icon name="left" />
            </MoveButton>
            <LayerIcon row={row} />
            <MoveButton {...shared} move={right}>
              <Icon name="right" />
            </MoveButton>
          </div>
        ))}
      </fieldset>
      <MoveButton {...shared} move="flip" kind="button flip">
        <Icon name="flip" />
        {words.play.flip}
      </MoveButton>
    </div>
  );
}
