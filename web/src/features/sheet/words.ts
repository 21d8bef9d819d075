/** The words of the sheet of puzzles. */

import { defineWords } from '../../app/preferences';

const en = {
  title: 'Puzzles to print',
  lead: 'Set them up on your own toy. The answers print on a second page.',
  game: 'Game',
  grade: 'Grade',
  number: 'Sheet',
  mixed: 'Easy to hard',
  print: 'Print',
  gradeOf: (grade: number, grades: number) => `Grade ${grade} of ${grades}`,
  sheetOf: (number: string, sheets: number) => `Sheet ${number} of ${sheets}`,
  yourTurn: 'It is your turn, and your pieces are drawn in black.',
  you: 'You',
  they: 'Opponent',
  diagram: (number: number) => `The board of puzzle ${number}. Open it to play it on the screen.`,
  answers: 'Answers',
  reading: 'Your moves are in bold, and the opponent’s longest defence is in italics.',
};

const fr: typeof en = {
  title: 'Problèmes à imprimer',
  lead: 'Reproduisez-les sur votre propre jeu. Les solutions s’impriment sur une seconde page.',
  game: 'Jeu',
  grade: 'Difficulté',
  number: 'Fiche',
  mixed: 'Croissante',
  print: 'Imprimer',
  gradeOf: (grade, grades) => `Difficulté ${grade} sur ${grades}`,
  sheetOf: (number, sheets) => `Fiche ${number} sur ${sheets}`,
  yourTurn: 'C’est à vous de jouer, et vos pièces sont en noir.',
  you: 'Vous',
  they: 'Adversaire',
  diagram: (number) => `Le plateau du problème ${number}. Ouvrez-le pour le jouer à l’écran.`,
  answers: 'Solutions',
  reading: 'Vos coups sont en gras, et la plus longue défense adverse en italique.',
};

export const useSheetWords = defineWords({ en, fr });
