/** The words of the puzzles. */

import { defineWords } from '../../app/preferences';

export const moves = (n: number) => `${n} ${n === 1 ? 'move' : 'moves'}`;
export const coups = (n: number) => `${n} ${n < 2 ? 'coup' : 'coups'}`;

const en = {
  title: 'Puzzles',
  lead: 'Positions from played-out games. Every answer is proved. Lengths count both sides’ moves.',
  daily: 'Puzzle of the day',
  solve: 'Solve it',
  seeAgain: 'See it again',
  print: 'Print a sheet for your toy',
  practise: 'Practise',
  game: 'Game',
  allGames: 'All games',
  grade: 'Grade',
  allGrades: 'All grades',
  grades: ['1 move', '3 moves', '5 moves', '7 or 9 moves', '11 moves or more'],
  gradeOf: (n: number) => `Grade ${n} of 5`,
  theme: 'Theme',
  allThemes: 'All themes',
  themes: {
    twist: ['Twist', 'You must twist a layer.'],
    flip: ['Flip', 'You must flip the cage.'],
    'falling-cube': ['Falling cube', 'One of your twists makes a cube fall.'],
    fork: ['Fork', 'One of your moves leaves two threats at once.'],
    'quiet-move': ['Quiet move', 'One of your moves neither makes a threat nor answers one.'],
    'only-defence': ['Only defence', 'One move holds out, and every other loses by force.'],
  },
  statuses: { new: '', tried: 'Tried', helped: 'Solved with help', solved: 'Solved' },
  progress: (done: number, all: number) => `${done} of ${all} solved`,
  none: 'No puzzle fits these choices.',
  allDone: 'You have solved all of these.',
  more: 'Show more',
  forget: 'Forget my progress',
  forgetAsk: 'Make every puzzle new again?',
  missing: 'There is no such puzzle.',

  puzzleOf: (game: string) => `${game} puzzle`,
  all: 'All puzzles',
  winIn: (n: number) => `Win in ${moves(n)}`,
  defend: { one: 'Find the only defence', several: 'Find a defence' },
  defendShort: 'Defend',
  findWin: (n: number): string =>
    n === 1
      ? 'Your turn. Make a line.'
      : 'Your turn. The computer’s moves count too, and it holds out as long as it can.',
  findDefence: {
    one: (n: number) => `Your turn. Every other move loses within ${moves(n)}.`,
    several: (n: number) => `Your turn. A wrong move loses within ${moves(n)}.`,
  },
  right: 'Right!',
  replied: (move: string) => `The reply: ${move}.`,
  wrong: 'That isn’t it',
  tooSlow: 'There is a quicker way',
  slower: 'That wins too, but takes two moves more.',
  ends: 'That ends the game without a win for you.',
  loses: (move: string, n: number) =>
    `The reply: ${move}. The computer wins in ${moves(n)}, counting that one.`,
  held: (move: string, n: number) =>
    `The reply: ${move}. You can’t force a win in ${moves(n)} now.`,
  noLine: 'That makes no line.',
  solved: 'Solved!',
  theSolution: 'The solution',
  provedWin: (n: number) =>
    n === 1 ? 'A win in one move.' : `Proved: a win in ${moves(n)}, and none in fewer.`,
  provedDefence: {
    one: (n: number, safe: number) =>
      `Proved: other moves lose within ${moves(n)}. This one doesn’t lose within ${safe}.`,
    several: (n: number, safe: number) =>
      `Proved: wrong moves lose within ${moves(n)}. This one doesn’t lose within ${safe}.`,
  },
  about: 'About this puzzle',
  solution: 'Solution',
  skip: 'Skip',
  again: 'Start again',
  analyse: 'Analyse',
  next: 'Next puzzle',

  rating: 'Your rating',
  provisional: 'It is not settled yet.',
  streak: 'Streak',
  bestStreak: 'Best streak',
  ratedAt: (rating: number) => `Rated about ${rating}`,
  ratingNow: (rating: string) => `You: ${rating}`,
  inARow: (n: number) => `${n} in a row`,
  forgetMeans: 'Your rating and streak start again too. Your own mistakes stay.',

  mistakes: 'Your own mistakes',
  mistake: 'Your mistake',
  noMistakes: 'Review a game that you have played, and its proved mistakes come here as puzzles.',
  dueNow: (due: number, all: number) => `To practise now: ${due} of ${all}.`,
  noneDue: (all: number, when: string) => `${all} kept, and none due. The next comes back ${when}.`,
  drill: 'Practise them',
  drillEarly: 'Practise anyway',
  youPlayed: (move: string) => `In your game: ${move}`,
  comesBack: (when: string) => `Comes back ${when}`,
  remove: 'Remove',
  removeAsk: 'Stop practising this mistake?',
};

export type PuzzleWords = typeof en;

const fr: PuzzleWords = {
  title: 'Problèmes',
  lead: 'Des positions tirées de parties jouées. Chaque réponse est prouvée. On compte les coups des deux camps.',
  daily: 'Problème du jour',
  solve: 'Le résoudre',
  seeAgain: 'Le revoir',
  print: 'Imprimer une fiche',
  practise: 'S’entraîner',
  game: 'Jeu',
  allGames: 'Tous les jeux',
  grade: 'Niveau',
  allGrades: 'Tous les niveaux',
  grades: ['1 coup', '3 coups', '5 coups', '7 ou 9 coups', '11 coups ou plus'],
  gradeOf: (n) => `Niveau ${n} sur 5`,
  theme: 'Thème',
  allThemes: 'Tous les thèmes',
  themes: {
    twist: ['Rotation', 'Il faut tourner un étage.'],
    flip: ['Retournement', 'Il faut retourner la cage.'],
    'falling-cube': ['Cube qui tombe', 'Une de vos rotations fait tomber un cube.'],
    fork: ['Fourchette', 'Un de vos coups laisse deux menaces à la fois.'],
    'quiet-move': ['Coup tranquille', 'Un de vos coups ne crée ni ne pare aucune menace.'],
    'only-defence': ['Seule défense', 'Un seul coup résiste, tous les autres perdent par force.'],
  },
  statuses: { new: '', tried: 'Essayé', helped: 'Résolu avec aide', solved: 'Résolu' },
  progress: (done, all) => `${done} sur ${all} ${done < 2 ? 'résolu' : 'résolus'}`,
  none: 'Aucun problème ne correspond à ces choix.',
  allDone: 'Vous les avez tous résolus.',
  more: 'En voir plus',
  forget: 'Oublier ma progression',
  forgetAsk: 'Remettre tous les problèmes à zéro ?',
  missing: 'Ce problème n’existe pas.',

  puzzleOf: (game) => `Problème : ${game}`,
  all: 'Tous les problèmes',
  winIn: (n) => `Gagnez en ${coups(n)}`,
  defend: { one: 'Trouvez la seule défense', several: 'Trouvez une défense' },
  defendShort: 'Défendez',
  findWin: (n) =>
    n === 1
      ? 'À vous. Formez une ligne.'
      : 'À vous. Les coups de l’ordinateur comptent aussi, et il résistera au mieux.',
  findDefence: {
    one: (n) => `À vous. Tout autre coup perd en ${coups(n)} au plus.`,
    several: (n) => `À vous. Un mauvais coup perd en ${coups(n)} au plus.`,
  },
  right: 'Bien !',
  replied: (move) => `Réponse : ${move}.`,
  wrong: 'Ce n’est pas ça',
  tooSlow: 'Il y a plus rapide',
  slower: 'Cela gagne aussi, mais avec deux coups de plus.',
  ends: 'Cela termine la partie sans que vous gagniez.',
  loses: (move, n) => `Réponse : ${move}. L’ordinateur gagne en ${coups(n)}, celui-ci compris.`,
  held: (move, n) => `Réponse : ${move}. Plus de gain forcé en ${coups(n)}.`,
  noLine: 'Cela ne forme aucune ligne.',
  solved: 'Résolu !',
  theSolution: 'La solution',
  provedWin: (n) =>
    n === 1 ? 'Un gain en un coup.' : `Prouvé : gain en ${coups(n)}, et pas moins.`,
  provedDefence: {
    one: (n, safe) =>
      `Prouvé : les autres coups perdent en ${coups(n)} au plus. Celui-ci ne perd pas en ${safe}.`,
    several: (n, safe) =>
      `Prouvé : les mauvais coups perdent en ${coups(n)} au plus. Celui-ci ne perd pas en ${safe}.`,
  },
  about: 'À propos de ce problème',
  solution: 'Solution',
  skip: 'Passer',
  again: 'Recommencer',
  analyse: 'Analyser',
  next: 'Suivant',

  rating: 'Votre cote',
  provisional: 'Elle est encore provisoire.',
  streak: 'Série',
  bestStreak: 'Meilleure série',
  ratedAt: (rating) => `Coté environ ${rating}`,
  ratingNow: (rating) => `Vous : ${rating}`,
  inARow: (n) => `${n} d’affilée`,
  forgetMeans: 'Votre cote et votre série repartent aussi de zéro. Vos propres erreurs restent.',

  mistakes: 'Vos propres erreurs',
  mistake: 'Votre erreur',
  noMistakes: 'Revoyez une de vos parties : ses erreurs prouvées deviennent ici des problèmes.',
  dueNow: (due, all) => `À revoir maintenant : ${due} sur ${all}.`,
  noneDue: (all, when) => `${all} en tout, rien à revoir. La prochaine revient ${when}.`,
  drill: 'Les revoir',
  drillEarly: 'Revoir quand même',
  youPlayed: (move) => `Dans votre partie : ${move}`,
  comesBack: (when) => `Revient ${when}`,
  remove: 'Retirer',
  removeAsk: 'Ne plus revoir cette erreur ?',
};

export const usePuzzleWords = defineWords({ en, fr });
