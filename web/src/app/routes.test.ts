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
  { page: 'invite', source: { game: 'qubic' } },
  { page: 'link', id: '1-aao7qojk' },
  { page: 'paste' },
  { page: 'new', source: { game: 'cage:sets=rbg+oyw,cubes=4+2' } },
  { page: 'look', source: { game: 'cage', moves: ['r1', 'flip', "Uw'"] } },
  { page: 'look', source: { game: 'cage', position: 'rb/-/o/-/-/-/-/- 2 -' } },
  { page: 'look', source: { game: 'qubic', colours: ['g', 'w'], moves: ['Aa1'] } },
  { page: 'edit', source: { game: 'cage', position: ".r/-/o/-/-/-/-/- 2 U'" } },
  { page: 'analyse', source: { game: 'qubic', moves: ['Aa1'] } },
  { page: 'review', source: { game: 'cage', moves: ['r1', 'b3'] } },
  { page: 'look', source: { game: 'cage', ending: { reason: 'resigned', winner: 2 } } },
  { page: 'look', source: { game: 'cage', moves: ['r1'], ending: { reason: 'agreed' } } },
  {
    page: 'review',
    source: {
      game: 'cage:players=3',
      seats: [
        { name: '', level: 'child' },
        { name: 'Zoé & “Bo” #1+.', level: null },
        { name: '', level: null },
      ],
      departures: [{ player: 3 }, { player: 2, reason: 'time', ply: 0 }],
    },
  },
  { page: 'lesson', name: 'score-four-parity' },
  { page: 'lessons' },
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

test('a link of version 2 keeps its meaning, and a later one is not guessed at', () => {
  expect(parseRoute('#/look?game=cage&left=2-away-1&end=time-2&v=2')).toEqual({
    page: 'look',
    source: {
      game: 'cage',
      departures: [{ player: 2, reason: 'away', ply: 1 }],
      ending: { reason: 'time', winner: 2 },
    },
  });
  expect(parseRoute('#/review?game=cage&moves=r1&v=3')).toMatchObject({ tooNew: true });
});

test.each(['', '#', '#/nowhere', '#/game', '#/game/../export', '#/look', '#/new?game=', '#%'])(
  '“%s” leads home',
  (hash) => expect(parseRoute(hash)).toEqual({ page: 'home' }),
);

test.each(['1-aao7qojk).', '1-aao', '2-New_Form?x', ''])(
  'the code %j is handed on as it is',
  (id) => {
    expect(parseRoute(`#/link/${id}`)).toEqual({ page: 'link', id });
  },
);
