/**
 * The cage unrolled, as on a walk round it. Each side's bracket takes in three columns, so a corner
 * column is under two. The first column is also the last.
 */
import { highlightOf } from '../board/marks';
import { Cell } from '../flat/cell';
import { type FlatProps, useTarget } from '../flat/move-button';
import { SIDES } from '../flat/sides';
import { capital, cellName, colourName } from '../i18n/describe';
import { useWords } from '../preferences';
import { useEditorWords } from './words';

const SLOTS = [SIDES[0][1][0], ...SIDES.flatMap(([, slots]) => slots.slice(1))];
const TOP_DOWN = [16, 8, 0];

interface Props extends FlatProps {
  /** The side being copied, as an index into `SIDES`. */
  readonly side: number;
  readonly onSide: (side: number) => void;
}

function Square({ board, picture, onIntent, cell }: FlatProps & { cell: number }) {
  const words = useWords();
  const own = useEditorWords();
  const held = colourName(words, board, picture.cells[cell]);
  const sides = SIDES.filter(([, slots]) => slots.some((slot) => slot === cell % 8));
  const where = own.onSides(sides.map(([side]) => words.sides[side]));
  return (
    <button
      type="button"
      class="square"
      tabIndex={-1}
      aria-label={capital(words.say.holds(cellName(words, board, cell), held))}
      aria-description={highlightOf(picture.highlights, cell) ? `${where} ${own.marked}` : where}
      {...useTarget(onIntent, picture.options[cell], cell)}
    >
      <Cell board={board} picture={picture} cell={cell} />
    </button>
  );
}

export function Strip({ side, onSide, ...flat }: Props) {
  const words = useWords();
  const own = useEditorWords();
  const within = (column: number) => column >= 2 * side && column <= 2 * side + 2;
  // A corner belongs to two sides: take the one that is next to the side being copied.
  const reach = (column: number) =>
    within(column) ||
    onSide(column > 2 * side ? Math.ceil(column / 2) - 1 : Math.floor(column / 2));
  return (
    <>
      {SLOTS.map((slot, column) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: it only hears of its buttons' focus
        // biome-ignore lint/a11y/useKeyWithClickEvents: Safari gives a clicked button no focus
        <div
          key={column}
          class={`upright ${within(column) ? 'facing' : ''}`}
          onFocusIn={() => reach(column)}
          onClick={() => reach(column)}
        >
          {TOP_DOWN.map((layer) => (
            <Square key={layer} {...flat} cell={layer + slot} />
          ))}
          <span aria-hidden="true">{slot + 1}</span>
        </div>
      ))}
      {SIDES.map(([name], index) => (
        <button
          key={name}
          type="button"
          class={`bracket ${name}`}
          tabIndex={-1}
          aria-pressed={index === side}
          onClick={() => onSide(index)}
        >
          {words.sides[name]}
        </button>
      ))}
      <p class="soft">{own.corners}</p>
    </>
  );
}
