/** What follows a person from puzzle to puzzle: their rating and streak, and their own mistakes. */

import { useState } from 'preact/hooks';
import { usePreferences } from '../../app/preferences';
import { go } from '../../app/routes';
import { Button, ConfirmDialog, LinkButton } from '../../ui/controls';
import { type Mistake, type Puzzle, puzzleApi, type Standing } from './api';
import { usePuzzleWords } from './words';

const shown = ({ rating, provisional }: Standing) => `${rating}${provisional ? '?' : ''}`;

export function Rating({ standing }: { standing: Standing }) {
  const own = usePuzzleWords();
  const figures = [
    [own.rating, standing.tried ? shown(standing) : '–'],
    [own.streak, standing.streak],
    [own.bestStreak, standing.best_streak],
  ] as const;
  return (
    <dl class="card figures">
      {figures.map(([name, figure]) => (
        <div key={name} title={String(figure).endsWith('?') ? own.provisional : undefined}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

interface RatingTagsProps {
  readonly puzzle: Puzzle;
  readonly over: boolean;
  readonly before: Standing;
  readonly now: Standing | null | undefined;
}

/** How hard the puzzle was, and what this try has changed. Only a first try changes anything. */
export function RatingTags({ puzzle, over, before, now }: RatingTagsProps) {
  const own = usePuzzleWords();
  const said = over ? [own.ratedAt(puzzle.rating)] : [];
  if (now && now.tried > before.tried) {
    const change = now.rating - before.rating;
    said.push(own.ratingNow(`${shown(now)} (${change < 0 ? '−' : '+'}${Math.abs(change)})`));
    if (now.streak > 1) said.push(own.inARow(now.streak));
  }
  return said.length > 0 ? <span class="soft puzzle-note">{said.join(' · ')}</span> : null;
}

export const isMistake = (puzzle: Puzzle): puzzle is Mistake => 'played' in puzzle;

/** The next that is due, going round from the one `left`. Ahead of time, the next that is not. */
export function nextMistake(mistakes: readonly Mistake[], left: Mistake): Mistake | undefined {
  const at = mistakes.indexOf(left);
  const others = [...mistakes.slice(at + 1), ...mistakes.slice(0, at)];
  return others.find((each) => each.is_due) ?? (left.is_due ? undefined : mistakes[at + 1]);
}

/** A time to come, such as "in 10 minutes" or "in 3 days". */
export function fromNow(time: string, language: string, now = Date.now()): string {
  const format = new Intl.RelativeTimeFormat(language);
  const minutes = Math.max(Math.round((Date.parse(time) - now) / 60_000), 1);
  if (minutes < 60) return format.format(minutes, 'minute');
  const hours = Math.round(minutes / 60);
  return hours < 24 ? format.format(hours, 'hour') : format.format(Math.round(hours / 24), 'day');
}

export function Mistakes({ mistakes }: { mistakes: readonly Mistake[] }) {
  const [{ language }, own] = [usePreferences(), usePuzzleWords()];
  const [first] = mistakes;
  const due = mistakes.filter((each) => each.is_due).length;
  return (
    <section class="card">
      <h2>{own.mistakes}</h2>
      {first ? (
        <div class="onward">
          <div>
            {due
              ? own.dueNow(due, mistakes.length)
              : own.noneDue(mistakes.length, fromNow(first.due, language))}
          </div>
          <LinkButton kind={due ? 'primary' : ''} to={{ page: 'puzzle', id: first.id }}>
            {due ? own.drill : own.drillEarly}
          </LinkButton>
        </div>
      ) : (
        <p class="soft">{own.noMistakes}</p>
      )}
    </section>
  );
}

interface MistakeTagsProps {
  readonly mistake: Mistake;
  /** The move that was made in the game, in words. */
  readonly played: string;
  readonly due: string | null | undefined;
}

export function MistakeTags({ mistake, played, due }: MistakeTagsProps) {
  const [{ language }, own] = [usePreferences(), usePuzzleWords()];
  const [removing, setRemoving] = useState(false);
  return (
    <>
      <span class="soft puzzle-note">
        {own.youPlayed(played)}
        {due && ` · ${own.comesBack(fromNow(due, language))}`}
      </span>
      <Button kind="quiet" icon="bin" onClick={() => setRemoving(true)}>
        {own.remove}
      </Button>
      {removing && (
        <ConfirmDialog
          title={own.removeAsk}
          confirm={own.remove}
          action={() => puzzleApi.removeMistake(mistake.id)}
          onClose={() => setRemoving(false)}
          onDone={() => go({ page: 'puzzles' }, { replace: true })}
        />
      )}
    </>
  );
}
