/** The list of puzzles: filtering it, and choosing the next one to try. */

import { useState } from 'preact/hooks';
import type { Board } from '../../api/types';
import { usePreferences, useWords } from '../../app/preferences';
import { href } from '../../app/routes';
import { clearVisitState, recall, remember, useVisitState } from '../../app/storage';
import { gameTitle } from '../../i18n/describe';
import { Button, ConfirmDialog, LinkButton } from '../../ui/controls';
import { Drawing, sketchOf } from '../../ui/drawing';
import { Page, Title } from '../../ui/page';
import { type Puzzle, type Puzzles, puzzleApi } from './api';
import { task } from './attempt';
import { Mistakes, Rating } from './practice';
import { usePuzzleWords } from './words';

// Which puzzles the visitor has asked for, and which of them comes next.

const GRADES = [1, 2, 3, 4, 5];

/** So many solved without help move the visitor up a grade. */
const TO_PASS = 3;

/** An empty value matches everything. */
type Filter = Readonly<Record<'game' | 'grade' | 'theme', string>>;

export function recallFilter(): Filter {
  const kept = new URLSearchParams(recall('puzzles') ?? '');
  const value = (key: keyof Filter) => kept.get(key) ?? '';
  return { game: value('game'), grade: value('grade'), theme: value('theme') };
}

const rememberFilter = (filter: Filter) => remember('puzzles', String(new URLSearchParams(filter)));

const isDone = ({ status }: Puzzle) => status === 'solved' || status === 'helped';

function matching(puzzles: readonly Puzzle[], { game, grade, theme }: Filter): Puzzle[] {
  return puzzles.filter(
    (puzzle) =>
      (!game || puzzle.game === game) &&
      (!grade || puzzle.grade === Number(grade)) &&
      (!theme || puzzle.themes.some((each) => each === theme)),
  );
}

/** The first grade of a game that the visitor has yet to pass. A harder puzzle counts too. */
function gradeReached(puzzles: readonly Puzzle[], game: string): number {
  const solved = puzzles.filter((puzzle) => puzzle.game === game && puzzle.status === 'solved');
  const passed = (grade: number) => solved.filter((each) => each.grade >= grade).length >= TO_PASS;
  return GRADES.find((grade) => !passed(grade)) ?? Math.max(...GRADES);
}

/**
 * An unfinished puzzle that fits the filter: a new one if there is one, in the game of the one
 * just `left`, and as near as may be to the grade reached.
 */
export function nextPuzzle(puzzles: readonly Puzzle[], filter: Filter, left?: Puzzle) {
  const open = matching(puzzles, filter).filter((each) => !isDone(each) && each.id !== left?.id);
  const fresh = open.filter((each) => each.status === 'new');
  const pool = fresh.length ? fresh : open;
  const game = (pool.find((each) => each.game === (left?.game ?? 'cage')) ?? pool[0])?.game ?? '';
  const reached = gradeReached(puzzles, game);
  // Going on from the one left, and round, so that skipping never swings between two.
  const behind = (each: Puzzle) => Number(each.id < (left?.id ?? ''));
  const distance = (each: Puzzle) => Math.abs(each.grade - reached);
  return pool
    .filter((each) => each.game === game)
    .sort((a, b) => distance(a) - distance(b) || behind(a) - behind(b) || (a.id < b.id ? -1 : 1))
    .at(0);
}

export function Grade({ grade }: Pick<Puzzle, 'grade'>) {
  const label = usePuzzleWords().gradeOf(grade);
  return (
    <span class="pips" role="img" aria-label={label} title={label}>
      {GRADES.map((each) => (
        <i key={each} class={each <= grade ? 'on' : ''} />
      ))}
    </span>
  );
}

export function StatusTag({ status }: Pick<Puzzle, 'status'>) {
  const { statuses } = usePuzzleWords();
  return status === 'new' ? null : <span class={`tag ${status}`}>{statuses[status]}</span>;
}

interface FiltersProps {
  readonly all: Puzzles;
  readonly filter: Filter;
  readonly onChange: (filter: Filter) => void;
}

/** Game, grade and theme. Each choice says how many of its puzzles are solved. */
function Filters({ all: { puzzles, boards }, filter, onChange }: FiltersProps) {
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

const PAGE = 24;

interface Shown {
  readonly puzzle: Puzzle;
  readonly boards: readonly Board[];
}

const linkTo = ({ id }: Puzzle) => href({ page: 'puzzle', id });

function Thumbnail({ puzzle, boards }: Shown) {
  const board = boards.find(({ game }) => game === puzzle.game);
  return board ? <Drawing sketch={sketchOf(board, puzzle.cells)} /> : null;
}

function Daily({ puzzle, boards }: Shown) {
  const { words, language } = usePreferences();
  const own = usePuzzleWords();
  const day = new Date().toLocaleDateString(language, { day: 'numeric', month: 'long' });
  return (
    <a class="cover daily" href={linkTo(puzzle)}>
      <Thumbnail puzzle={puzzle} boards={boards} />
      <div>
        <h2>{own.daily}</h2>
        <p>
          {day} · {gameTitle(words, puzzle.game)} · {task(own, puzzle)}
        </p>
        <div class="row">
          <span class="button primary">{isDone(puzzle) ? own.seeAgain : own.solve}</span>
          <Grade grade={puzzle.grade} />
          <StatusTag status={puzzle.status} />
        </div>
      </div>
    </a>
  );
}

function Tile({ puzzle, boards }: Shown) {
  const [words, own] = [useWords(), usePuzzleWords()];
  return (
    <a class="cover" href={linkTo(puzzle)}>
      <Thumbnail puzzle={puzzle} boards={boards} />
      <div>
        <strong>{puzzle.goal === 'win' ? task(own, puzzle) : own.defendShort}</strong>
        <p class="spread">
          {gameTitle(words, puzzle.game)} <Grade grade={puzzle.grade} />
        </p>
        <StatusTag status={puzzle.status} />
      </div>
    </a>
  );
}

export function PuzzleList({ all, reload }: { all: Puzzles; reload: () => void }) {
  const own = usePuzzleWords();
  const { puzzles, boards } = all;
  const [filter, setFilter] = useState(recallFilter);
  const [count, setCount] = useVisitState('listed', () => PAGE);
  const [forgetting, setForgetting] = useState(false);
  const chosen = matching(puzzles, filter);
  const done = chosen.filter(isDone).length;
  const daily = puzzles.find(({ id }) => id === all.daily);
  const next = nextPuzzle(puzzles, filter);
  const choose = (changed: Filter) => {
    rememberFilter(changed);
    setFilter(changed);
    setCount(PAGE);
  };
  const closeDialog = () => {
    setForgetting(false);
    reload();
  };
  return (
    <Page kind="puzzles">
      <div>
        <Title>{own.title}</Title>
        <p class="soft">{own.lead}</p>
      </div>
      <div class="openers">
        {daily && <Daily puzzle={daily} boards={boards} />}
        <section class="card">
          <h2>{own.practise}</h2>
          <Filters all={all} filter={filter} onChange={choose} />
          <div class="onward">
            <div>
              <p role="status">{chosen.length ? own.progress(done, chosen.length) : own.none}</p>
              <progress value={done} max={chosen.length || 1} aria-hidden="true" />
            </div>
            {next && (
              <a class="button primary" href={linkTo(next)}>
                {own.next}
              </a>
            )}
          </div>
          <LinkButton kind="quiet small" icon="print" to={{ page: 'sheet' }}>
            {own.print}
          </LinkButton>
          {!next && done > 0 && <p class="soft">{own.allDone}</p>}
        </section>
        <Rating standing={all.standing} />
        <Mistakes mistakes={all.mistakes} />
      </div>
      <ul class="covers" aria-label={own.title}>
        {chosen.slice(0, count).map((puzzle) => (
          <li key={puzzle.id}>
            <Tile puzzle={puzzle} boards={boards} />
          </li>
        ))}
      </ul>
      <div class="spread">
        {chosen.length > count && <Button onClick={() => setCount(2 * count)}>{own.more}</Button>}
        {puzzles.some(({ status }) => status !== 'new') && (
          <Button kind="quiet" icon="bin" onClick={() => setForgetting(true)}>
            {own.forget}
          </Button>
        )}
      </div>
      {forgetting && (
        <ConfirmDialog
          title={own.forgetAsk}
          confirm={own.forget}
          action={() => puzzleApi.forget().then(() => clearVisitState('attempt'))}
          onClose={closeDialog}
        >
          <p>{own.forgetMeans}</p>
        </ConfirmDialog>
      )}
    </Page>
  );
}
