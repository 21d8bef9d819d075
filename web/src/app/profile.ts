/**
 * The profile that this tab plays as. Each tab keeps its own, so that a choice in one never
 * changes whose games another is showing. A new tab starts with the latest choice.
 */

import { forget, forgetVisits, recall, remember } from './storage';

const KEY = 'device.profile.v1';

function initial(): string {
  try {
    return sessionStorage.getItem(`cubeline.${KEY}`) ?? recall(KEY) ?? '';
  } catch {
    return '';
  }
}

let current = '';

/** Stay with this profile, whatever other tabs choose. */
export function keepProfile(id: string): void {
  current = id;
  try {
    sessionStorage.setItem(`cubeline.${KEY}`, id);
  } catch {
    // It lasts until a reload.
  }
}

keepProfile(initial());

/** Its id. Without one, requests are the first profile's. */
export const profileId = () => current;

/** Play as this profile. What the screens were in the middle of was somebody else's. */
export function chooseProfile(id: string): void {
  if (id !== current) forgetVisits();
  keepProfile(id);
  remember(KEY, id);
}

/** The name under which this profile keeps a choice of its own. */
export const ownKey = (key: string) => (current ? `${key}.${current}` : key);

/** Whoever was playing without a profile now has this one, and keeps their own choices. */
export function nameProfile(id: string): void {
  chooseProfile(id);
  for (const key of ['opponent', 'warnings']) {
    const chosen = recall(key);
    if (chosen) remember(ownKey(key), chosen);
  }
}

/** This profile has been deleted, so its own choices go too. */
export function forgetProfile(id: string): void {
  for (const key of ['opponent', 'partner', 'warnings', 'name']) forget(`${key}.${id}`);
  if (id === current) chooseProfile('');
}

/** An address in the API, for this profile. */
export const asProfile = (address: string) =>
  current ? `${address}${address.includes('?') ? '&' : '?'}profile=${current}` : address;
