/** The analysis board's words in English. */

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
  otherGame: 'Game',
  chooseGame: 'Analyse another game',
};

export type Own = typeof en;
