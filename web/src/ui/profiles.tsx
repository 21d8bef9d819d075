/** Profiles as every screen shows them: their symbols, and who is playing now. */

import { useEffect, useState } from 'preact/hooks';
import { api } from '../api/client';
import type { Profile } from '../api/types';
import { defineWords } from '../app/preferences';
import { keepProfile, profileId } from '../app/profile';
import { href } from '../app/routes';

/** Each symbol's hue, and its stroked path in a box of 24 by 24. */
export const SYMBOLS: Record<Profile['symbol'], readonly [number, string]> = {
  star: [85, 'M12 3l2.8 5.9 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.8l6.2-.9z'],
  heart: [15, 'M12 20C1 13 2.5 5 8 5q2.7 0 4 3 1.3-3 4-3c5.5 0 7 8-4 15z'],
  sun: [
    55,
    'M12 16a4 4 0 1 0-.1 0zM12 2.5v2m0 15v2M2.5 12h2m15 0h2M5.3 5.3l1.4 1.4m10.6 10.6l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4',
  ],
  moon: [285, 'M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z'],
  leaf: [145, 'M7 17C3 9 10 4 20 4c0 10-5 17-13 13zM4 20L14 10'],
  bolt: [105, 'M13.5 3L5 13.5h6L10.5 21 19 10.5h-6z'],
  drop: [240, 'M12 3c3 4 6.5 7.5 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 10.5 9 7 12 3z'],
  crown: [315, 'M5 19L3 7l5.5 4.5L12 5l3.5 6.5L21 7l-2 12z'],
  fish: [205, 'M7 12q7.5-11 14 0-6.5 11-14 0zM7 12L3 8v8zM16.5 11v.1'],
  cat: [35, 'M4.5 4L9 7.5h6L19.5 4v10a7.5 6.5 0 0 1-15 0zM9 12.5v.5m6-.5v.5M12 16v.1'],
  rocket: [
    262,
    'M12 2.5q6 5 3.5 14h-7Q6 7.5 12 2.5zM8 13l-3 6.5 3.5-3M16 13l3 6.5-3.5-3M12 19.5v2M12 10v.1',
  ],
  note: [175, 'M9 18V6l10-2v12M9 18a2.5 2.5 0 1 1 0-.1M19 16a2.5 2.5 0 1 1 0-.1'],
};

export function Avatar({ symbol }: Pick<Profile, 'symbol'>) {
  const [hue, path] = SYMBOLS[symbol];
  return (
    <span class="avatar" style={{ '--hue': hue }}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={path} />
      </svg>
    </span>
  );
}

let known: readonly Profile[] = [];
const watchers = new Set<(profiles: readonly Profile[]) => void>();

/** Ask for the profiles, and tell every screen that shows them. */
export async function loadProfiles(): Promise<readonly Profile[]> {
  const asked = profileId();
  const { profiles, current } = await api.profiles();
  if (current && asked === profileId()) keepProfile(current);
  known = profiles;
  for (const watcher of watchers) watcher(profiles);
  return profiles;
}

/** The profiles as they were last loaded. */
export function useProfiles(): readonly Profile[] {
  const [, setSeen] = useState(known);
  useEffect(() => {
    watchers.add(setSeen);
    setSeen(known);
    return () => void watchers.delete(setSeen);
  }, []);
  return known;
}

export const currentProfile = () => known.find(({ id }) => id === profileId());

const folded = (name: string) => name.normalize('NFKC').toLowerCase().trim().replace(/\s+/g, ' ');

/** A person in a seat is the profile that has their name. */
export const profileNamed = (name: string) =>
  known.find((profile) => folded(profile.name) === folded(name));

/** Whether a person with this name, or with none, is whoever is playing, and so not a guest. */
export const isPlaying = (name: string) => !name || profileNamed(name) === currentProfile();

export const useProfileWords = defineWords({
  en: {
    title: 'Players and ratings',
    blurb: 'Give everyone their own games, and see how you improve.',
    playing: (name: string) => `${name} is playing. Change player`,
  },
  fr: {
    title: 'Joueurs et classements',
    blurb: 'À chacun ses parties, et la courbe de ses progrès.',
    playing: (name: string) => `${name} joue. Changer de joueur`,
  },
});

/** Who is playing, once anyone has a profile. It leads to the others. */
export function ProfileLink() {
  const { playing } = useProfileWords();
  useProfiles();
  useEffect(() => void loadProfiles().catch(() => {}), []);
  const profile = currentProfile();
  if (!profile) return null;
  return (
    <a
      class="button quiet profile-link"
      href={href({ page: 'players' })}
      aria-label={playing(profile.name)}
    >
      <Avatar symbol={profile.symbol} />
      <bdi>{profile.name}</bdi>
    </a>
  );
}
