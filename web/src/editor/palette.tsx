/** The colour that a tap puts in, with how many of each are in already. */
import { capital } from '../i18n/describe';
import { useWords } from '../preferences';
import { Icon } from '../ui/icon';
import { Token } from '../ui/token';
import { useEditorWords } from './words';
import { EMPTY, type Work } from './work';

/** The cage's box has every colour, whoever plays. A grid has only its players' pieces. */
export const offered = ({ board, stock }: Work) =>
  stock.filter(({ player }) => player || board.family === 'cage');

interface Props {
  readonly work: Work;
  readonly brush: string;
  readonly onPick: (key: string) => void;
}

export function Palette({ work, brush, onPick }: Props) {
  const words = useWords();
  const own = useEditorWords();
  return (
    <fieldset class="palette" aria-label={own.palette}>
      {offered(work).map(({ key, colour, player, limit }) => {
        const count = work.draft.cells.split(key).length - 1;
        const owner = player ? words.player(player) : own.nobody;
        const label = capital(own.stocked(words.colours[colour], owner, count, limit));
        const over = player ? count > (limit ?? count) : count > 0;
        return (
          <button
            key={key}
            type="button"
            class={player ? '' : 'spare'}
            aria-label={label}
            title={label}
            aria-pressed={key === brush}
            onClick={() => onPick(key)}
          >
            <Token colour={colour} round={work.board.family === 'grid'} />
            <span class={over ? 'warn' : ''}>{limit ? `${count}/${limit}` : count}</span>
          </button>
        );
      })}
      <button type="button" aria-pressed={brush === EMPTY} onClick={() => onPick(EMPTY)}>
        <Icon name="erase" />
        <span>{own.erase}</span>
      </button>
    </fieldset>
  );
}
