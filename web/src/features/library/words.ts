/** The words for exporting and importing. */

import { defineWords } from '../../app/preferences';

const en = {
  exporting: {
    all: 'Everything, in one file',
    allMeans:
      'Every player’s games, ratings, puzzles, lessons and questions, with your booklets and settings. Keep it safe, or import it on another device.',
    booklets: 'Include my booklets',
    save: 'Save everything',
    records: 'Only the games, as text',
    recordsMeans: 'Records that people and other programs can read.',
    saveRecords: 'Save the records',
  },
  file: 'A file of everything, or a record file',
  paste: 'Or paste the record, or just the moves',
  which: 'The game, if the record doesn’t say',
  busy: 'Importing…',
  imported: (n: number) => `Imported ${n} ${n === 1 ? 'game' : 'games'}.`,
  known: (n: number) => `${n} ${n === 1 ? 'game was' : 'games were'} here already.`,
  report: {
    title: 'What the file had',
    added: 'New',
    updated: 'Further on',
    known: 'Already here',
    profiles: 'Players',
    games: 'Games',
    results: 'Rated results',
    practice: 'Lines and mistakes',
    lessons: 'Lessons',
    puzzles: 'Puzzles',
    questions: 'Questions',
    booklets: 'Booklets',
    settings: 'Settings',
    forked: (n: number) =>
      `${n} ${n === 1 ? 'game was' : 'games were'} played differently here and there, so both versions are kept.`,
    done: 'Done',
  },
};

const fr: typeof en = {
  exporting: {
    all: 'Tout, en un seul fichier',
    allMeans:
      'Les parties, classements, problèmes, leçons et questions de chaque joueur, avec vos livrets et réglages. Gardez-le à l’abri, ou importez-le sur un autre appareil.',
    booklets: 'Inclure mes livrets',
    save: 'Tout enregistrer',
    records: 'Les parties seules, en texte',
    recordsMeans: 'Un fichier que l’on peut lire, ou ouvrir dans un autre programme.',
    saveRecords: 'Enregistrer les parties',
  },
  file: 'Un fichier complet, ou un fichier de partie',
  paste: 'Ou collez la partie, ou seulement ses coups',
  which: 'Le jeu, si le fichier ne le dit pas',
  busy: 'Importation…',
  imported: (n) => `${n} ${n < 2 ? 'partie importée' : 'parties importées'}.`,
  known: (n) => `${n} ${n < 2 ? 'partie était' : 'parties étaient'} déjà là.`,
  report: {
    title: 'Ce que contenait le fichier',
    added: 'Nouveau',
    updated: 'Plus avancé',
    known: 'Déjà là',
    profiles: 'Joueurs',
    games: 'Parties',
    results: 'Résultats classés',
    practice: 'Suites et erreurs',
    lessons: 'Leçons',
    puzzles: 'Problèmes',
    questions: 'Questions',
    booklets: 'Livrets',
    settings: 'Réglages',
    forked: (n) =>
      `${n} ${n < 2 ? 'partie a été jouée' : 'parties ont été jouées'} autrement ici et là-bas : les deux versions sont gardées.`,
    done: 'Terminé',
  },
};

export const useTransferWords = defineWords({ en, fr });
