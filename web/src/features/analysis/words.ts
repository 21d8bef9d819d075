/** The words of the analysis board. */

import { defineWords } from '../../app/preferences';

export const en = {
  title: (game: string) => `Analysis: ${game}`,
  letters: { win: 'W', loss: 'L', draw: 'D' },
  within: (plies: number | null, shortest: boolean): string => {
    if (plies === null) return '';
    return plies === 1 ? ' at once' : ` in ${shortest ? '' : 'at most '}${plies} moves`;
  },
  proved: {
    win: (within: string) => `proved win${within}`,
    loss: (within: string) => `proved loss${within}`,
    draw: (): string => 'proved draw',
  },
  estimate: (points: string) => `estimate ${points}`,
  noLoss: '; proved not to lose',
  noWin: '; proved not to win',
  verdict: {
    wins: (name: string, within: string, alone: boolean) =>
      `Proved: ${name} wins${within}${alone ? ', against all the others' : ''}.`,
    beaten: (name: string, within: string) =>
      `Proved: the others together can beat ${name}${within}.`,
    draw: 'Proved: a draw with best play.',
    holds: (name: string) => `Proved: against all the others, ${name} can draw but not win.`,
    safe: (name: string) => `Proved: ${name} can get at least a draw.`,
    estimate: (points: string, name: string) => `Estimate, not proved: ${points} for ${name}.`,
  },
  bestMove: (move: string) => `Best move: ${move}.`,

  values: 'Values',
  off: 'The values are hidden.',
  searching: 'Searching…',
  compiling: 'The solver is warming up. This happens only once.',
  tally: (proved: number, moves: number) => `${proved} of ${moves} proved`,
  depth: (plies: number) => `depth ${plies}`,
  deepen: 'Go deeper',
  ranking: 'Moves, best first',
  showAll: (moves: number) => `Show all ${moves} moves`,
  showFewer: 'Show fewer',
  bestLine: 'Best line',
  likelyLine: 'Likely line',
  playBest: 'Play the best move',
  together: 'With three or more players, each value is against all the others playing together.',
  repeated:
    'A position has stood twice. The values allow for a draw by repetition on this move, but not later.',

  legend: {
    title: 'What the marks mean',
    proved: 'Proved',
    guessed: 'Estimate',
    win: 'Wins in 5 moves, whatever the defence',
    loss: 'Loses in at most 12 moves, against best play',
    draw: 'Draws with best play',
    estimate: 'The computer’s opinion, from −99 to +99. It may be wrong.',
    counting:
      'A mark is for the player who makes the move. Every player’s moves count, this one too. The best moves have a gold ring.',
  },

  threats: 'Threats',
  noThreats: 'Nobody is one move from winning.',
  winsNow: (name: string) => `${name} can win now`,
  threatens: (name: string) => `${name} threatens`,

  tried: 'Moves tried',
  tryOne: 'Make any move on the board to try it.',
  sideLine: 'Side line',
  toMain: 'Back to the main line',
  promote: 'Make this the main line',
  prune: 'Delete from this move on',
  end: 'To the end of the line',
  link: 'This analysis, with its side lines',
  playedToHere: 'played to here',
  comment: 'Comment',
  commentOn: (ply: number, move: string) => `Comment on move ${ply}, ${move}`,
  commentOnStart: 'Comment on the game',
  done: 'Done',
  save: 'Save in My games',
  saving: 'Saving…',
  saved: 'Saved with the game',
  notSaved: 'Not saved.',
  saveAgain: 'Try to save again',
  otherGame: 'Game',
  chooseGame: 'Analyse another game',
};

export type AnalysisWords = typeof en;

const fr: AnalysisWords = {
  title: (game) => `Analyse : ${game}`,
  letters: { win: 'G', loss: 'P', draw: 'N' },
  within: (plies, shortest) => {
    if (plies === null) return '';
    return plies === 1 ? ' sur-le-champ' : ` en ${plies} coups${shortest ? '' : ' au plus'}`;
  },
  proved: {
    win: (within) => `gain prouvé${within}`,
    loss: (within) => `perte prouvée${within}`,
    draw: () => 'nulle prouvée',
  },
  estimate: (points) => `estimation ${points}`,
  noLoss: ' ; ne perd pas, c’est prouvé',
  noWin: ' ; ne gagne pas, c’est prouvé',
  verdict: {
    wins: (name, within, alone) =>
      `Prouvé : ${name} gagne${within}${alone ? ', contre tous les autres' : ''}.`,
    beaten: (name, within) => `Prouvé : les autres, alliés, peuvent battre ${name}${within}.`,
    draw: 'Prouvé : partie nulle si chacun joue au mieux.',
    holds: (name) => `Prouvé : contre tous les autres, ${name} obtient la nulle, sans plus.`,
    safe: (name) => `Prouvé : ${name} peut obtenir au moins la nulle.`,
    estimate: (points, name) => `Estimation, sans preuve : ${points} pour ${name}.`,
  },
  bestMove: (move) => `Meilleur coup : ${move}.`,

  values: 'Valeurs',
  off: 'Les valeurs sont masquées.',
  searching: 'Recherche…',
  compiling: 'Le solveur s’échauffe. Cela n’arrive qu’une fois.',
  tally: (proved, moves) => `${proved} prouvé${proved > 1 ? 's' : ''} sur ${moves}`,
  depth: (plies) => `profondeur ${plies}`,
  deepen: 'Approfondir',
  ranking: 'Les coups, du meilleur au pire',
  showAll: (moves) => `Voir les ${moves} coups`,
  showFewer: 'En voir moins',
  bestLine: 'Meilleure suite',
  likelyLine: 'Suite probable',
  playBest: 'Jouer le meilleur coup',
  together: 'À trois joueurs ou plus, chaque valeur suppose tous les autres alliés.',
  repeated:
    'Une position est apparue deux fois. Les valeurs tiennent compte de la nulle par répétition à ce coup, mais pas plus tard.',

  legend: {
    title: 'Que disent les marques ?',
    proved: 'Prouvé',
    guessed: 'Estimation',
    win: 'Gagne en 5 coups, quelle que soit la défense',
    loss: 'Perd en 12 coups au plus, face au meilleur jeu',
    draw: 'Fait nulle si chacun joue au mieux',
    estimate: 'L’avis de l’ordinateur, de −99 à +99. Il peut se tromper.',
    counting:
      'Une marque vaut pour qui joue le coup. On compte les coups de tous les joueurs, celui-ci compris. Les meilleurs coups sont cerclés d’or.',
  },

  threats: 'Menaces',
  noThreats: 'Personne n’est à un coup de gagner.',
  winsNow: (name) => `${name} peut gagner tout de suite`,
  threatens: (name) => `${name} menace`,

  tried: 'Coups essayés',
  tryOne: 'Jouez un coup sur le plateau pour l’essayer.',
  sideLine: 'Variante',
  toMain: 'Revenir à la ligne principale',
  promote: 'En faire la ligne principale',
  prune: 'Effacer à partir de ce coup',
  end: 'Au bout de la ligne',
  link: 'Cette analyse, avec ses variantes',
  playedToHere: 'joué jusqu’ici',
  comment: 'Commenter',
  commentOn: (ply, move) => `Commenter le coup ${ply}, ${move}`,
  commentOnStart: 'Commenter la partie',
  done: 'Terminé',
  save: 'Garder dans Mes parties',
  saving: 'Enregistrement…',
  saved: 'Gardé avec la partie',
  notSaved: 'Non enregistré.',
  saveAgain: 'Réessayer d’enregistrer',
  otherGame: 'Jeu',
  chooseGame: 'Analyser un autre jeu',
};

export const useAnalysisWords = defineWords({ en, fr });
