/** Every legal move with its value, best first. Pointing at one previews it on the board. */
import { useState } from 'preact/hooks';
import type { Game } from '../api/types';
import { badgeClass } from '../board/marks';
import { capital, moveName } from '../i18n/describe';
import { useWords } from '../preferences';
import { Button } from '../ui/button';
import { MoveSign, moveAlong } from './chip';
import type { Analysis } from './types';
import { markOf, meaningOf } from './values';
import { useOwnWords } from './words';

const AT_FIRST = 6;

interface Props {
  readonly game: Game;
  readonly analysis: Analysis | undefined;
  /** The rank that is pointed at. Its move changes as the search goes on. */
  readonly onPoint: (rank: number | null) => void;
  readonly onPlay: (move: string) => void;
}

export function Ranking({ game, analysis, onPoint, onPlay }: Props) {
  const [words, own] = [useWords(), useOwnWords()];
  const [all, setAll] = useState(false);
  const legal = analysis?.moves ?? game.options.filter(({ step }) => step);
  // Rows are kept by rank, even before any value is known, so that the focus stays in the list.
  return (
    <>
      <ol class="ranking" aria-label={own.ranking} aria-busy={!analysis} onKeyDown={moveAlong}>
        {legal.slice(0, all ? undefined : AT_FIRST).map(({ move }, rank) => {
          const value = analysis?.moves[rank];
          const mark = value ? markOf(own, value) : ({ kind: 'estimate', text: '…' } as const);
          const name = capital(moveName(words, game.board, move));
          const meaning = value ? meaningOf(own, value) : own.searching;
          return (
            <li key={rank}>
              <button
                type="button"
                tabIndex={rank === 0 ? 0 : -1}
                aria-label={words.say.holds(name, meaning)}
                title={capital(meaning)}
                data-ranked={move}
                onPointerMove={(event) => event.pointerType === 'mouse' && onPoint(rank)}
                onPointerLeave={() => onPoint(null)}
                onFocus={(event) => event.currentTarget.matches(':focus-visible') && onPoint(rank)}
                onBlur={() => onPoint(null)}
                onClick={() => {
                  onPoint(null);
                  if (value) onPlay(move);
                }}
              >
                <span class={badgeClass(mark)}>{mark.text}</span>
                <MoveSign game={game} move={move} ply={game.steps.length + 1} />
                <span class="words">{name}</span>
                <code>{move}</code>
              </button>
            </li>
          );
        })}
      </ol>
      {legal.length > AT_FIRST && (
        <Button kind="quiet small" onClick={() => setAll(!all)}>
          {all ? own.showFewer : own.showAll(legal.length)}
        </Button>
      )}
    </>
  );
}
