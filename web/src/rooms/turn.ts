/** Spelling out a turn's options, which the server sends in brief. */
import type { Game, Option } from '../api/types';
import type { Turn } from './api';

/** Why a piece can't be added comes only when it is tried. */
const UNEXPLAINED = { reason: '', rule: '', ours: false };

export function optionsOf({ now }: Game, { drops, twists, barred }: Turn): Option[] {
  const plain = { player: now.to_move, outcome: null };
  const added = drops.map(([move, kind, target, piece, landing]): Option => {
    if (landing === null) return { move, kind, target, piece, step: null, refusal: UNEXPLAINED };
    const cells = now.cells.slice(0, landing) + piece + now.cells.slice(landing + 1);
    const held = now.left?.[piece];
    const left = held === undefined ? now.left : { ...now.left, [piece]: held - 1 };
    const step = { ...plain, move, kind, landing, cells, left, quarter_turns: [], paths: [] };
    return { move, kind, target, piece, step, refusal: null };
  });
  const turned = twists.map(([move, kind, turns, ways]): Option => {
    const paths = ways.map(([start, carried, end]) => ({ start, carried, end }));
    const cells = [...now.cells].fill('.');
    for (const { start, end } of paths) cells[end] = now.cells.charAt(start);
    const after = { cells: cells.join(''), left: now.left, quarter_turns: turns, paths };
    const step = { ...plain, move, kind, landing: null, ...after };
    return { move, kind, target: null, piece: null, step, refusal: null };
  });
  return [...added, ...turned, ...barred];
}
