/** The words of the review. */

import { defineWords } from '../../app/preferences';

const en = {
  title: (game: string) => `Review: ${game}`,
  working: 'Reviewing the game…',
  turningPoint: (ply: number, proved: boolean) =>
    `${proved ? 'The turning point' : 'The likely turning point'}: move ${ply}`,
  noTurningPoint: 'No move was found that threw the game away.',
  unjudged: (n: number, of: number) => `Moves not judged: ${n} of ${of}.`,
  lostBefore: (ply: number, proved: boolean) =>
    `${proved ? 'Already lost' : 'Probably lost'} before move ${ply}`,
  noMoves: 'There are no moves to review.',
  unfinished: 'This game is not finished.',
  tooEarly: (n: number) => `Only the last ${n} moves are reviewed.`,
  move: (ply: number) => `Move ${ply}`,
  verdicts: {
    win: 'Wins',
    good: 'Good',
    unknown: 'Not judged',
    losing: 'Loses',
    lost: 'Already lost',
    inaccuracy: 'Inaccuracy',
    mistake: 'Mistake',
    'missed-win': 'Missed win',
    blunder: 'Blunder',
  },
  probablyLost: 'Probably lost already',
  proved: 'Proved',
  lossProved: 'Proved to lose',
  notProved: 'Not proved',
  estimate: 'Estimate',
  chart: 'Who stood better',
  standing: {
    proved: (name: string): string => `Proved: ${name} wins.`,
    draw: 'Proved: a draw.',
    better: (name: string): string => `${name} seems ahead.`,
    level: 'It seems about level.',
    open: 'No forced win was found.',
    unknown: 'Not looked at.',
  },
  show: { reply: 'The answer', better: 'Better move' },
  retry: 'Retry',
  retryMove: (ply: number) => `Retry move ${ply}`,
  analyse: 'Analyse this position',
  keep: (name: string) => `Keep as puzzles: ${name}’s mistakes`,
  keeping: 'Making puzzles of the mistakes…',
  kept: (n: number) => (n === 1 ? 'Practise this mistake' : `Practise these ${n} mistakes`),
  noneKept: 'No mistake here has a proof short enough for a puzzle.',
};

export type ReviewWords = typeof en;

const fr: ReviewWords = {
  title: (game) => `Revue : ${game}`,
  working: 'Revue de la partie…',
  turningPoint: (ply, proved) => `${proved ? 'Le tournant' : 'Le tournant probable'} : coup ${ply}`,
  noTurningPoint: 'Aucun coup décisif n’a été trouvé.',
  unjudged: (n, of) => `Coups non jugés : ${n} sur ${of}.`,
  lostBefore: (ply, proved) =>
    `${proved ? 'Déjà perdue' : 'Sans doute perdue'} avant le coup ${ply}`,
  noMoves: 'Il n’y a aucun coup à revoir.',
  unfinished: 'Cette partie n’est pas terminée.',
  tooEarly: (n) => `Seuls les ${n} derniers coups sont revus.`,
  move: (ply) => `Coup ${ply}`,
  verdicts: {
    win: 'Gagne',
    good: 'Bon',
    unknown: 'Non jugé',
    losing: 'Perd',
    lost: 'Déjà perdu',
    inaccuracy: 'Imprécision',
    mistake: 'Erreur',
    'missed-win': 'Gain manqué',
    blunder: 'Gaffe',
  },
  probablyLost: 'Sans doute déjà perdu',
  proved: 'Prouvé',
  lossProved: 'Perte prouvée',
  notProved: 'Non prouvé',
  estimate: 'Estimation',
  chart: 'Qui avait l’avantage',
  standing: {
    proved: (name) => `Prouvé : ${name} gagne.`,
    draw: 'Prouvé : partie nulle.',
    better: (name) => `${name} semble mener.`,
    level: 'Cela semble équilibré.',
    open: 'Aucun gain forcé trouvé.',
    unknown: 'Pas examiné.',
  },
  show: { reply: 'La réponse', better: 'Mieux' },
  retry: 'Rejouer',
  retryMove: (ply) => `Rejouer le ${ply}`,
  analyse: 'Analyser cette position',
  keep: (name) => `En faire des problèmes : les erreurs de ${name}`,
  keeping: 'Les erreurs deviennent des problèmes…',
  kept: (n) => (n === 1 ? 'Travailler cette erreur' : `Travailler ces ${n} erreurs`),
  noneKept: 'Aucune erreur n’a ici de preuve assez courte pour un problème.',
};

export const useReviewWords = defineWords({ en, fr });
