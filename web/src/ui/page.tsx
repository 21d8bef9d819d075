/** The frame around a screen: its heading, its top bar, and what shows while it loads. */

import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { keyIn, ownerKey, signIn } from '../api/client';
import { explain } from '../app/loading';
import { usePreferences, useWords } from '../app/preferences';
import { href, parseRoute, type Route } from '../app/routes';
import { site } from '../local/manifest';
import { StorageNotice } from '../local/notices';
import { Button, ErrorMessage, LinkButton } from './controls';
import { Icon } from './icon';
import { ProfileLink } from './profiles';
import './pages.css';

/** The screen's heading. It names the tab, and takes the focus so that it is read on arrival. */
export function Title({ children, news }: { children: string; news?: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = [news, children, 'cubeline'].filter(Boolean).join(' · ');
  }, [children, news]);
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

function Switches() {
  const { words, dark, choose } = usePreferences();
  const { code, name } = words.otherLanguage;
  return (
    <>
      <button
        type="button"
        class="button quiet square"
        lang={code}
        aria-label={`${code.toUpperCase()}, ${name}`}
        title={name}
        onClick={() => choose('language', code)}
      >
        {code.toUpperCase()}
      </button>
      <Button
        kind="quiet"
        icon="moon"
        label={words.darkTheme}
        pressed={dark}
        onClick={() => choose('theme', dark ? 'light' : 'dark')}
      />
    </>
  );
}

interface TopProps {
  readonly title: string;
  /** What the tab says first. */
  readonly news?: string;
  readonly back?: { to: Route; label: string };
  readonly children?: ComponentChildren;
}

/** The head of a screen that is mostly a board. Its arrow leads home, unless told otherwise. */
export function TopBar({ title, news, back, children }: TopProps) {
  const words = useWords();
  const { to, label } = back ?? { to: { page: 'home' }, label: words.home };
  return (
    <header class="top">
      <a class="button quiet square" href={href(to)} aria-label={label}>
        <Icon name="back" />
      </a>
      <Title news={news}>{title}</Title>
      {children}
      <Switches />
    </header>
  );
}

/** Where someone would miss what is theirs. */
const OWN_THINGS = ['home', 'games', 'lessons', 'questions', 'puzzles', 'lines', 'players'];

export function Page({ kind = '', children }: { kind?: string; children: ComponentChildren }) {
  const words = useWords();
  const listsOwn = !kind.includes('waiting') && OWN_THINGS.includes(parseRoute(location.hash).page);
  return (
    <>
      <header class="top">
        <a class="brand" href={href({ page: 'home' })}>
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>cubeline</span>
        </a>
        <nav>
          {!kind.includes('waiting') && <ProfileLink />}
          <LinkButton kind="quiet roomy" to={{ page: 'catalogue' }}>
            {words.rules}
          </LinkButton>
          <LinkButton kind="quiet" to={{ page: 'games' }}>
            {words.library.title}
          </LinkButton>
          <Switches />
        </nav>
      </header>
      <main class={`page ${kind}`}>
        {listsOwn && <KeyNotice />}
        {children}
        {site && listsOwn && kind !== 'home' && <StorageNotice />}
      </main>
    </>
  );
}

/** In place of a screen whose data has not arrived, or could not be had. */
export function LoadingScreen({ problem, reload }: { problem?: string; reload: () => void }) {
  const words = useWords();
  return (
    <Page kind="narrow waiting">
      {problem ? (
        <>
          <h1 class="hidden">cubeline</h1>
          <ErrorMessage>{problem}</ErrorMessage>
          <div class="row">
            <Button onClick={reload}>{words.retry}</Button>
            <LinkButton kind="primary" to={{ page: 'home' }}>
              {words.home}
            </LinkButton>
          </div>
          {parseRoute(location.hash).page === 'game' && <KeyNotice />}
        </>
      ) : (
        <p class="late">{words.loading}</p>
      )}
    </Page>
  );
}

// Tells a browser that may be the owner's, but lacks the key, how to get to its games.

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function KeyNotice() {
  const words = useWords();
  const own = words.key;
  const [typed, setTyped] = useState('');
  const [problem, setProblem] = useState('');
  const key = ownerKey();
  if (site || key || (key === null && !LOOPBACK.test(location.hostname))) return null;

  function submit(event: Event) {
    event.preventDefault();
    const found = keyIn(typed);
    if (!found) return setProblem(own.noKey);
    signIn(found).then(
      () => dispatchEvent(new HashChangeEvent('hashchange')), // the screen starts again
      (failure) => setProblem(explain(failure, words)),
    );
  }

  return (
    <details class="card key-notice" open={key === ''}>
      <summary>{key === '' ? own.refused : own.missing}</summary>
      <form class="stack" onSubmit={submit}>
        <p>{own.how}</p>
        <p class="soft">{own.kept}</p>
        <div class="link">
          <label class="field">
            {own.field}
            <input
              type="text"
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
          <button type="submit" class="button primary">
            {own.open}
          </button>
        </div>
        <ErrorMessage>{problem}</ErrorMessage>
      </form>
    </details>
  );
}
