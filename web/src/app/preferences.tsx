/** Language, theme and motion, which are the browser's until chosen, and how a board behaves. */

import { type ComponentChildren, createContext } from 'preact';
import { useContext, useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { en, type Words } from '../i18n/en';
import { fr } from '../i18n/fr';
import { ownKey } from './profile';
import { recall, remember } from './storage';

const WORDS = { en, fr };
type Language = keyof typeof WORDS;

/** The settings that these preferences are kept in. */
export const CHOICES = ['language', 'theme', 'confirm', 'sounds', 'vibration'] as const;

interface Preferences {
  readonly language: Language;
  readonly words: Words;
  readonly dark: boolean;
  readonly reducedMotion: boolean;
  /** Whether every move is previewed on a first tap, and played on a second. */
  readonly confirmMoves: boolean;
  readonly sounds: boolean;
  readonly vibration: boolean;
  /** Whether to warn of the others' threats. Each profile chooses for itself. */
  readonly warnings: boolean;
  choose(key: (typeof CHOICES)[number] | 'warnings', value: string): void;
}

const Context = createContext<Preferences>(undefined as never);

export const usePreferences = () => useContext(Context);
export const useWords = () => usePreferences().words;

/** The hook that gives a page its own words, which load with it. */
export function defineWords<T>(words: Record<Language, T>): () => T {
  return () => words[usePreferences().language];
}

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    const follow = () => setMatches(media.matches);
    media.addEventListener('change', follow);
    return () => media.removeEventListener('change', follow);
  }, [query]);
  return matches;
}

export function PreferencesProvider({ children }: { children: ComponentChildren }) {
  const [chosen, setChosen] = useState(() =>
    Object.fromEntries(CHOICES.map((key) => [key, recall(key)])),
  );
  const warnings = ownKey('warnings');
  const systemDark = useMedia('(prefers-color-scheme: dark)');
  const reducedMotion = useMedia('(prefers-reduced-motion: reduce)');
  const language =
    [chosen.language, ...navigator.languages]
      .map((tag) => tag?.slice(0, 2).toLowerCase())
      .find((tag) => tag === 'en' || tag === 'fr') ?? 'en';
  const dark = chosen.theme ? chosen.theme === 'dark' : systemDark;

  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  }, [language, dark]);

  const preferences: Preferences = {
    language,
    words: WORDS[language],
    dark,
    reducedMotion,
    confirmMoves: chosen.confirm === 'yes',
    sounds: chosen.sounds !== 'no',
    vibration: chosen.vibration !== 'no',
    warnings: (chosen[warnings] ?? recall(warnings)) === 'yes',
    choose(choice, value) {
      const key = choice === 'warnings' ? warnings : choice;
      remember(key, value);
      setChosen((before) => ({ ...before, [key]: value }));
    },
  };
  return <Context.Provider value={preferences}>{children}</Context.Provider>;
}
