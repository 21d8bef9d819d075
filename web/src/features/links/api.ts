/** The calls that start a game by link, and that open a link. */

import { call } from '../../api/client';
import type { Game, Schemas, Seat, Source } from '../../api/types';

export type Opened = Schemas['OpenedLinkView'];

export const linkApi = {
  start: ({ game, colours, position, moves }: Source, seats: readonly Seat[], seat: number) =>
    call<Game>('POST', 'links', { game, colours, position, moves, seats, seat }),
  open: (text: string) => call<Opened>('POST', 'links/open', { text }),
  keep: ({ code }: Opened, seat: number, name = '') =>
    call<Game>('POST', 'links/keep', { text: code, seat, name }),
};
