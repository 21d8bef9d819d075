/** A hint in words, as far as it has been given away. */
import { moveName } from '../i18n/describe';
import type { Words } from '../i18n/en';
import { isPersonsTurn, type State } from './state';

/** Nothing once the move has been shown and put down again, or while another is previewed. */
export function hintText(words: Words, state: State): string | undefined {
  const { hint, armed, game } = state;
  const { play } = words;
  if (armed?.hint) {
    const move = play.hinted(moveName(words, game.board, armed.move));
    return hint ? `${move} ${play.hintProof[hint.clues.proof ?? 'guess']}` : move;
  }
  if (armed || !hint || hint.told === 'move' || !isPersonsTurn(state)) return undefined;
  const { text, proved } = hint.clues[hint.told];
  const isGuess = hint.told === 'where' && !proved;
  return isGuess ? `${words.said(text)} ${play.hintProof.guess}` : words.said(text);
}
