/** Which puzzles the visitor has asked for, and which of them comes next. */
import { recall, remember } from '../remember';
import type { Puzzle } from './api';

export const GRADES = [1, 2, 3, 4, 5];

/** So many solved without help move the visitor up a grade. */
const TO_PASS = 3;

/** An empty value matches everything. */
export type Filter = Readonly<Record<'game' | 'grade' | 'theme', string>>;

export function recallFilter(): Filter {
  const kept = new URLSearchParams(recall('puzzles') ?? '');
  const value = (key: keyof Filter) => kept.get(key) ?? '';
  return { game: value('game'), grade: value('grade'), theme: value('theme') };
}

export const rememberFilter = (filter: Filter) =>
  remember('puzzles', String(new URLSearchParams(filter)));

export const isDone = ({ status }: Puzzle) => status === 'solved' || status === 'helped';

export function matching(puzzles: readonly Puzzle[], { game, grade, theme }: Filter): Puzzle[] {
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
