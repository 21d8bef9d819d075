/** What to say of an attempt. Each claim is one that was proved when the puzzle was made. */
import type { Puzzle } from './api';
import type { Attempt } from './attempt';
import type { PuzzleWords } from './words';

export const task = (words: PuzzleWords, { goal, moves }: Puzzle) =>
  goal === 'win' ? words.winIn(moves) : words.defend;

export const proved = (words: PuzzleWords, { moves, safe_for: safeFor }: Puzzle) =>
  safeFor ? words.provedDefence(moves, safeFor) : words.provedWin(moves);

/** `name` puts a move into words. */
export function feedback(
  words: PuzzleWords,
  puzzle: Puzzle,
  { phase, line, verdict }: Attempt,
  name: (move: string) => string,
): { title: string; text: string } {
  const left = puzzle.moves - line.length / 2;
  if (phase === 'solved') return { title: words.solved, text: proved(words, puzzle) };
  if (phase === 'shown') return { title: words.theSolution, text: proved(words, puzzle) };
  if (phase === 'wrong' && verdict) {
    const reply = name(verdict.reply ?? '');
    if (verdict.fault === 'slower') return { title: words.tooSlow, text: words.slower };
    const text = {
      ends: words.ends,
      loses: words.loses(reply, verdict.within ?? 1),
      held: left > 1 ? words.held(reply, left - 1) : words.noLine,
    }[verdict.fault ?? 'ends'];
    return { title: words.wrong, text };
  }
  const reply = line.at(-1);
  if (reply) {
    const title = verdict ? `${words.right} ${words.winIn(left)}` : words.winIn(left);
    return { title, text: words.replied(name(reply)) };
  }
  const text = puzzle.goal === 'win' ? words.findWin(left) : words.findDefence(left);
  return { title: task(words, puzzle), text };
}
