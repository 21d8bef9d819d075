import { gameTitle } from '../i18n/describe';
import { useWords } from '../preferences';
import type { Puzzles } from './api';
import { type Filter, isDone, matching } from './choosing';
import { usePuzzleWords } from './words';

interface Props {
  readonly all: Puzzles;
  readonly filter: Filter;
  readonly onChange: (filter: Filter) => void;
}

/** Game, grade and theme. Each choice says how many of its puzzles are solved. */
export function Filters({ all: { puzzles, boards }, filter, onChange }: Props) {
  const [words, own] = [useWords(), usePuzzleWords()];
  const themes = Object.entries(own.themes);
  const menus = [
    ['game', own.allGames, boards.map(({ game }) => [game, gameTitle(words, game)])],
    ['grade', own.allGrades, own.grades.map((name, n) => [String(n + 1), name])],
    ['theme', own.allThemes, themes.map(([theme, [name]]) => [theme, name])],
  ] as const;
  const meaning = themes.find(([theme]) => theme === filter.theme)?.[1][1];
  return (
    <div class="puzzle-filters">
      {menus.map(([key, any, choices]) => (
        <label key={key} class="field">
          {own[key]}
          <select
            value={filter[key]}
            onChange={(event) => onChange({ ...filter, [key]: event.currentTarget.value })}
          >
            <option value="">{any}</option>
            {choices.map(([value = '', name]) => {
              const found = matching(puzzles, { ...filter, [key]: value });
              return (
                <option key={value} value={value} disabled={found.length === 0}>
                  {name} ({found.filter(isDone).length}/{found.length})
                </option>
              );
            })}
          </select>
        </label>
      ))}
      {meaning && <p class="soft">{meaning}</p>}
    </div>
  );
}
