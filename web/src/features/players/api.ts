/** The calls that only the screen of players makes. */

import { call } from '../../api/client';
import type { Profile, Schemas } from '../../api/types';

export type Pairing = Schemas['HeadToHeadView'];
export type Details = Schemas['ProfileRequest'];

export const playersApi = {
  /** Change the profile with this `id`, or add one. */
  save: (details: Details, id?: string) =>
    call<Profile>('POST', id ? `profiles/${id}` : 'profiles', details),
  remove: (id: string) => call<undefined>('DELETE', `profiles/${id}`),
  headToHead: () => call<Pairing[]>('GET', 'head-to-head'),
};
