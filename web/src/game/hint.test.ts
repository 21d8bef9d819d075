import { expect, test } from 'vitest';
import { game } from '../api/games.test.data';
import type { Clues } from '../api/types';
import { en } from '../i18n/en';
import { fr } from '../i18n/fr';
import { hintText } from './hint';
import { initial, picture, type State, update } from './state';

const LOOK = { dark: false, reducedMotion: false };
const clues: Clues = {
  kind: 'quiet',
  what: { text: { en: 'What.', fr: 'Quoi.' }, cells: [], proved: false },
  where: { text: { en: 'Where.', fr: 'Où.' }, cells: [0, 1], proved: false },
  move: 'y1',
  proof: null,
  revision: game().revision,
};
const ask = (state: State) => update(state, { kind: 'hint', clues });

test('each request gives away one step, and a guess is called one', () => {
  const what = ask(initial(game()));
  const [where, move] = [ask(what), ask(ask(what))];
  expect([what, where, move].map((state) => hintText(en, state))).toEqual([
    'What.',
    'Where. This is a guess.',
    'Hint: yellow in slot 1. This is a guess.',
  ]);
  expect(hintText(fr, what)).toBe('Quoi.');
  expect(picture(what, LOOK)).toMatchObject({ highlights: undefined, preview: null });
  expect(picture(where, LOOK)).toMatchObject({ highlights: [{ cells: [0, 1] }], preview: null });
  expect(picture(move, LOOK).preview?.move).toBe('y1');
});

test('a hint lasts for its turn, and one that comes later is dropped', () => {
  const later = { ...game(), revision: clues.revision + 1 };
  const moved = update(ask(initial(game())), { kind: 'arrived', game: later });
  expect(hintText(en, moved)).toBeUndefined();
  expect(ask(moved)).toBe(moved);
});
