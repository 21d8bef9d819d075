/** The words of the opening explorer. */

import { defineWords } from '../../app/preferences';
import type { Results } from './openings';

const en = {
  title: 'Opening explorer',
  moves: 'Moves',
  line: 'The moves so far',
  games: (n: number) => (n ? `${n} of your games` : 'None of your games'),
  alike: (n: number) => `The same as ${n} other ${n === 1 ? 'move' : 'moves'}, by symmetry`,
  played: 'You played it',
  faced: 'You faced it',
  results: ({ wins, draws, losses }: Results) => `${wins} won, ${draws} drawn, ${losses} lost`,
  note: '×4 stands for four moves that are the same by symmetry. The bars are your wins, draws and losses in finished games.',
  start: 'Start',
  back: 'Back',
  analyse: 'Analyse',
  play: 'Play on',
};

const s = (n: number) => (n > 1 ? 's' : '');

const fr: typeof en = {
  title: 'Ouvertures',
  moves: 'Coups',
  line: 'Les coups joués',
  games: (n) => (n ? `${n} de vos parties` : 'Aucune de vos parties'),
  alike: (n) => `Équivaut à ${n} autre${s(n)} coup${s(n)}, par symétrie`,
  played: 'Joué par vous',
  faced: 'Contre vous',
  results: ({ wins, draws, losses }) =>
    `${wins} gagnée${s(wins)}, ${draws} nulle${s(draws)}, ${losses} perdue${s(losses)}`,
  note: '×4 désigne quatre coups équivalents par symétrie. Les barres comptent vos parties terminées : gagnées, nulles et perdues.',
  start: 'Début',
  back: 'Retour',
  analyse: 'Analyser',
  play: 'Jouer',
};

export const useExplorerWords = defineWords({ en, fr });
