/** The words around a lesson. Its own sentences come from the server. */

import { defineWords } from '../../app/preferences';

const en = {
  steps: 'Steps',
  step: (n: number, of: number, done: boolean) => `Step ${n} of ${of}${done ? ', done' : ''}`,
  praise: ['Well done!', 'That’s it!', 'Great!', 'You got it!'],
  ready: 'You’re ready to play!',
  again: 'That is a preview. Tap it again to play it.',
  show: 'Show me',
  tryThis: (move: string) => `Try this: ${move}.`,
  ours: 'The printed rules don’t say, so this is how we play it.',
  next: 'Next',
  play: 'Play the computer',
  finished: 'Lesson finished!',
  nextLesson: 'Next lesson',
  unsaved: (why: string) => `The lesson could not be marked as done. ${why}`,
  all: 'All lessons',
  intro: 'Start with a game’s first lesson. Each takes a few minutes.',
  count: (done: number, of: number) => `${done} of ${of} done`,
  done: 'Done',
  further: 'Go further',
  missing: 'There is no such lesson',
};

const fr: typeof en = {
  steps: 'Étapes',
  step: (n, of, done) => `Étape ${n} sur ${of}${done ? ', réussie' : ''}`,
  praise: ['Bravo !', 'C’est ça !', 'Super !', 'Bien joué !'],
  ready: 'Tu sais jouer !',
  again: 'C’est un aperçu. Touche encore pour le jouer.',
  show: 'Montre-moi',
  tryThis: (move) => `Essaie ceci : ${move}.`,
  ours: 'La notice n’en parle pas : nous jouons ainsi.',
  next: 'Suivant',
  play: 'Jouer contre l’ordi',
  finished: 'Leçon terminée !',
  nextLesson: 'Leçon suivante',
  unsaved: (why) => `La leçon n’a pas pu être notée comme terminée. ${why}`,
  all: 'Toutes les leçons',
  intro: 'Commence par la première leçon d’un jeu. Chacune dure quelques minutes.',
  count: (done, of) => `${done} sur ${of} ${done > 1 ? 'terminées' : 'terminée'}`,
  done: 'Terminée',
  further: 'Pour aller plus loin',
  missing: 'Cette leçon n’existe pas',
};

export const useLessonWords = defineWords({ en, fr });
