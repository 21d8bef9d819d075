import { expect, test } from 'vitest';
import { href, parseRoute, type Route } from './routes';

const ROUTES: Route[] = [
  { page: 'home' },
  { page: 'games' },
  { page: 'catalogue' },
  { page: 'questions' },
  { page: 'about', name: 'four-letter-words' },
  { page: 'rules', game: 'cage:sets=rbg+oyw', rule: 'no-undo' },
  { page: 'game', id: 'a-B_9' },
  { page: 'new', source: { game: 'cage:sets=rbg+oyw,cubes=4+2' } },
  { page: 'look', source: { game: 'cage', moves: ['r1', 'flip', "Uw'"] } },
  { page: 'look', source: { game: 'cage', position: 'rb/-/o/-/-/-/-/- 2 -' } },
  { page: 'look', source: { game: 'qubic', colours: ['g', 'w'], moves: ['Aa1'] } },
  { page: 'edit', source: { game: 'cage', position: ".r/-/o/-/-/-/-/- 2 U'" } },
  { page: 'analyse', source: { game: 'qubic', moves: ['Aa1'] } },
  { page: 'review', source: { game: 'cage', moves: ['r1', 'b3'] } },
  { page: 'lesson', name: 'qubic' },
  { page: 'puzzles' },
  { page: 'puzzle', id: 'cage-12' },
];

test.each(ROUTES)('%j survives being an address', (route) => {
  expect(parseRoute(new URL(href(route), 'http://127.0.0.1/').hash)).toEqual(route);
});

test.each(ROUTES)('a chat program would take all of the link to %j', (route) => {
  expect(href(route)).toMatch(/^#\/([^\s'"<>()]*\w)?$/);
});

test('links that are already shared keep their meaning', () => {
  expect(parseRoute("#/look?game=cage:players=3&moves=r1+b3++U'")).toEqual({
    page: 'look',
    source: { game: 'cage:players=3', moves: ['r1', 'b3', "U'"] },
  });
});

test.each(['', '#', '#/nowhere', '#/game', '#/game/../export', '#/look', '#/new?game=', '#%'])(
  '“%s” leads home',
  (hash) => expect(parseRoute(hash)).toEqual({ page: 'home' }),
);
