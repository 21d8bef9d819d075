/** The words of the screen of players. */

import { defineWords } from '../../app/preferences';

const en = {
  who: 'Who is playing?',
  invitation:
    'Do several people play here? Give each a name, and each has their own games, puzzles, lessons and ratings. Nobody needs an account.',
  begin: 'Start with your name',
  inherits: 'All that has been played here so far will be this player’s.',
  add: 'Add a player',
  edit: (name: string) => `Change ${name}`,
  play: 'Play',
  name: 'Name',
  symbol: 'Symbol',
  symbols: {
    star: 'Star',
    heart: 'Heart',
    sun: 'Sun',
    moon: 'Moon',
    leaf: 'Leaf',
    bolt: 'Lightning',
    drop: 'Drop',
    crown: 'Crown',
    fish: 'Fish',
    cat: 'Cat',
    rocket: 'Rocket',
    note: 'Music',
  },
  save: 'Save',
  remove: 'Delete',
  removeAsk: (name: string) => `Delete ${name} for good?`,
  removeMeans:
    'Their ratings, puzzles, lessons and questions go too. So do all the games in their list, even those played with others here. To keep a copy, first use Export in My games.',
  ratings: (name?: string) => (name ? `Ratings of ${name}` : 'Your ratings'),
  noRating:
    'Finish a game of the Tick Cage, Qubic or Score Four against the computer, with no hint or undo, and a rating appears here.',
  games: (n: number) => `${n} rated ${n === 1 ? 'game' : 'games'}`,
  provisional: 'provisional',
  even: (level: string) => `Play ${level}: an even game`,
  chart: (from: number, to: number) => `The rating went from ${from} to ${to}`,
  legend: 'The band shows how unsure the rating is. The lines are the computer’s levels.',
  table: 'Game by game',
  columns: ['Date', 'Against', 'Result', 'Rating'],
  results: ['Lost', 'Drawn', 'Won'],
  headToHead: 'Head to head',
  noPairs: 'Give two players a seat in one game, and their results are counted here.',
  pairColumns: ['Player', 'Wins', 'Draws', 'Wins', 'Player'],
};

const fr: typeof en = {
  who: 'Qui joue ?',
  invitation:
    'Vous êtes plusieurs à jouer ici ? Donnez un nom à chacun : il aura ses parties, ses problèmes, ses leçons et ses classements. Aucun compte n’est nécessaire.',
  begin: 'Commencer par votre nom',
  inherits: 'Tout ce qui a été joué ici jusqu’à présent sera à ce joueur.',
  add: 'Ajouter un joueur',
  edit: (name) => `Modifier ${name}`,
  play: 'Jouer',
  name: 'Nom',
  symbol: 'Symbole',
  symbols: {
    star: 'Étoile',
    heart: 'Cœur',
    sun: 'Soleil',
    moon: 'Lune',
    leaf: 'Feuille',
    bolt: 'Éclair',
    drop: 'Goutte',
    crown: 'Couronne',
    fish: 'Poisson',
    cat: 'Chat',
    rocket: 'Fusée',
    note: 'Musique',
  },
  save: 'Enregistrer',
  remove: 'Supprimer',
  removeAsk: (name) => `Supprimer définitivement ${name} ?`,
  removeMeans:
    'Ses classements, problèmes, leçons et questions disparaissent aussi, ainsi que toutes les parties de sa liste, même jouées avec d’autres ici. Pour en garder une copie, utilisez d’abord Exporter dans Mes parties.',
  ratings: (name) => (name ? `Classements : ${name}` : 'Vos classements'),
  noRating:
    'Terminez une partie de Tick Cage, de Qubic ou de Score Four contre l’ordinateur, sans indice ni coup repris, et un classement apparaît ici.',
  games: (n) => `${n} ${n < 2 ? 'partie classée' : 'parties classées'}`,
  provisional: 'provisoire',
  even: (level) => `Jouer à armes égales : ${level}`,
  chart: (from, to) => `Le classement est passé de ${from} à ${to}`,
  legend:
    'La bande montre l’incertitude du classement. Les lignes sont les niveaux de l’ordinateur.',
  table: 'Partie par partie',
  columns: ['Date', 'Contre', 'Résultat', 'Classement'],
  results: ['Perdue', 'Nulle', 'Gagnée'],
  headToHead: 'Face à face',
  noPairs: 'Placez deux joueurs dans la même partie, et leurs résultats sont comptés ici.',
  pairColumns: ['Joueur', 'Gains', 'Nulles', 'Gains', 'Joueur'],
};

export const usePlayersWords = defineWords({ en, fr });
