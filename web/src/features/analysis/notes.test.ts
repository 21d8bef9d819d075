import { expect, test } from 'vitest';
import type { Notes } from './api';
import { commentsOf, linesOf } from './notes';
import { grown } from './tree';

const notes: Notes = {
  id: 'a',
  game: { ply: 0, moves: ['r1', 'b3'], comments: { 0: 'club night', 2: 'slow' } },
  variations: [
    { ply: 1, moves: ['b1', 'U'], comments: { 3: 'a twist' } },
    { ply: 2, moves: ['r1'], comments: {} },
  ],
};

test('the game leads the main line, and what goes on from its end follows', () => {
  expect(grown(linesOf(notes), ['r1']).lines).toEqual([
    ['r1', 'b3', 'r1'],
    ['r1', 'b1', 'U'],
  ]);
});

test('a comment goes with the moves that lead to it', () => {
  expect(commentsOf(notes)).toEqual([
    ['', 'club night'],
    ['r1 b3', 'slow'],
    ['r1 b1 U', 'a twist'],
  ]);
});
