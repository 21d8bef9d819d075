/** Whose turn it is, what the last move was, and what that rules out. */
import { capital, moveName } from '../i18n/describe';
import { useWords } from '../preferences';
import { range } from '../range';
import { Token } from '../ui/token';
import { OurRuling } from './findings';
import type { Editor } from './use-editor';
import { useEditorWords } from './words';
import { seatCount } from './work';

/** Turning two layers leaves the same cage as turning the third, so it is not asked about. */
const oneLayer = (move: string) => !move.includes('w');

export function Turn({ editor: { work, edit, examination } }: { editor: Editor }) {
  const words = useWords();
  const own = useEditorWords();
  const { board, twists, draft } = work;
  const barred = examination?.barred.filter(({ move }) => oneLayer(move)) ?? [];
  return (
    <div class="turn card stack">
      <fieldset>
        <legend>{own.whoseTurn}</legend>
        <div class="movers">
          {range(seatCount(board)).map((seat) => (
            <button
              key={seat}
              type="button"
              aria-pressed={draft.to_move === seat + 1}
              onClick={() => edit({ kind: 'turn', player: seat + 1 })}
            >
              {words.player(seat + 1)}
              {board.pieces
                .filter(({ player }) => player === seat + 1)
                .map(({ colour }) => (
                  <span key={colour} role="img" aria-label={words.colours[colour]}>
                    <Token colour={colour} round={board.family === 'grid'} />
                  </span>
                ))}
            </button>
          ))}
        </div>
      </fieldset>
      {twists.length > 0 && (
        <label class="field">
          {own.lastMove}
          <select
            value={draft.last ?? ''}
            onChange={(event) => edit({ kind: 'last', move: event.currentTarget.value || null })}
          >
            <option value="">{capital(own.added[board.family])}</option>
            {twists
              .filter((move) => oneLayer(move) || move === draft.last)
              .map((move) => (
                <option key={move} value={move}>
                  {capital(moveName(words, board, move))}
                </option>
              ))}
          </select>
        </label>
      )}
      {barred.length > 0 && (
        <ul class="soft">
          {barred.map(({ move, ours }) => (
            <li key={move}>
              {own.barred(moveName(words, board, move))} {ours && <OurRuling />}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
