/** The analysis board's words in French. */
import type { Own } from './en';

export const fr: Own = {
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
  otherGame: 'Jeu',
  chooseGame: 'Analyser un autre jeu',
};
