/** Whether a game against the computer is rated, and what it has done to the rating. */

import { useState } from 'preact/hooks';
import type { Schemas } from '../../api/types';
import { defineWords } from '../../app/preferences';
import type { State } from '../../board/state';
import { Dialog, LinkButton } from '../../ui/controls';
import { useProfileWords } from '../../ui/profiles';

type Reason = NonNullable<Schemas['GameRatingView']['unrated']>;

const en = {
  rated: 'Rated',
  unrated: 'Unrated',
  counts:
    'This game counts for your rating. A hint, advice, a warning of a threat, analysis or an undo would make it unrated.',
  counted: (before: number, after: number) =>
    `This game took your rating from ${before} to ${after}. Only its first ending counts.`,
  why: {
    hint: 'You had a hint in this game.',
    advice: 'You had advice in this game.',
    warning: 'You were warned of a threat in this game.',
    analysis: 'A position of this game was analysed while it stood on the board.',
    undo: 'A move or an ending was taken back.',
    position: 'This game started from a set position.',
    rules:
      'The computer’s strength has been measured only in the Tick Cage, Qubic and Score Four, with their usual rules and no handicap.',
    level:
      'The Expert’s strength depends on the device, so it has no rating. Level 12 is the strongest that has one.',
    guest: 'The person in this game is not the player whose games these are.',
    elsewhere: 'This game was played elsewhere, or before there were ratings.',
    agreed: 'The computer agrees to any draw, so that does not count.',
    unplayed: 'This game ended before the computer had moved.',
  } satisfies Record<Reason, string>,
};

const fr: typeof en = {
  rated: 'Classée',
  unrated: 'Amicale',
  counts:
    'Cette partie compte pour votre classement. Un indice, un conseil, une alerte de menace, une analyse ou un coup repris la rendrait amicale.',
  counted: (before, after) =>
    `Cette partie a fait passer votre classement de ${before} à ${after}. Seule sa première fin compte.`,
  why: {
    hint: 'Vous avez eu un indice dans cette partie.',
    advice: 'Vous avez eu un conseil dans cette partie.',
    warning: 'Une menace vous a été signalée dans cette partie.',
    analysis: 'Une position de cette partie a été analysée pendant qu’elle était en jeu.',
    undo: 'Un coup ou une fin de partie a été repris.',
    position: 'Cette partie a commencé d’une position donnée.',
    rules:
      'La force de l’ordinateur n’a été mesurée qu’à Tick Cage, Qubic et Score Four, avec leurs règles habituelles et sans handicap.',
    level:
      'La force de l’Expert dépend de l’appareil, et il n’est donc pas classé. Le niveau 12 est le plus fort qui le soit.',
    guest: 'La personne qui joue n’est pas le joueur à qui sont ces parties.',
    elsewhere: 'Cette partie a été jouée ailleurs, ou avant qu’il y ait des classements.',
    agreed: 'L’ordinateur accepte toutes les nulles, et celle-ci ne compte donc pas.',
    unplayed: 'Cette partie s’est terminée avant que l’ordinateur ait joué.',
  },
};

const useRatedWords = defineWords({ en, fr });

export function RatedTag({ state: { game } }: { state: State }) {
  const own = useRatedWords();
  const { title } = useProfileWords();
  const [open, setOpen] = useState(false);
  if (!game.rating) return null;
  const { unrated, before, after } = game.rating;
  const status = unrated ? own.unrated : own.rated;
  const isCounted = before !== null && after !== null;
  const change = isCounted && `${after} (${after < before ? '−' : '+'}${Math.abs(after - before)})`;
  return (
    <>
      <button type="button" class="rated" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span class={unrated ? 'tag' : 'tag live'}>
          {change && <span class="hidden">{status} </span>}
          {change || status}
        </span>
      </button>
      {open && (
        <Dialog title={status} onClose={() => setOpen(false)}>
          <p>{isCounted ? own.counted(before, after) : unrated ? own.why[unrated] : own.counts}</p>
          <LinkButton icon="chart" to={{ page: 'players' }}>
            {title}
          </LinkButton>
        </Dialog>
      )}
    </>
  );
}
