/** What a person must know of this device: a download, an update, and what it keeps. */

import { useState } from 'preact/hooks';
import { useMedia, useWords } from '../app/preferences';
import { Button, ErrorMessage } from '../ui/controls';
import { useStatus } from './status';
import { useLocalWords } from './words';
import './notices.css';

/** Shown on every screen. */
export function Banner() {
  const [words, own] = [useWords(), useLocalWords()];
  const { progress, trouble } = useStatus();
  const [closed, setClosed] = useState(false);
  if (trouble && !closed) {
    return (
      <div class="banner card" role="alert">
        <p class="problem">{own[trouble]}</p>
        {trouble === 'outdated' && <Button onClick={() => location.reload()}>{own.reload}</Button>}
        <Button kind="quiet" icon="close" label={words.close} onClick={() => setClosed(true)} />
      </div>
    );
  }
  return progress ? (
    <label class="banner download card late">
      <span>{own.downloading}</span>
      <span>{own.soFar(progress.loaded, progress.total)}</span>
      <progress value={progress.loaded} max={progress.total} />
    </label>
  ) : null;
}

/** Only the start screen offers it, so that it never comes in the middle of a game. */
export function UpdateNotice() {
  const own = useLocalWords();
  const { update } = useStatus();
  const [isHeldBack, setHeldBack] = useState(false);
  if (!update) return null;
  return (
    <div class="card device">
      <div class="stack">
        <p>{own.update}</p>
        {isHeldBack && <ErrorMessage>{own.otherTabs}</ErrorMessage>}
      </div>
      <Button kind="primary" onClick={() => update().then((isDone) => setHeldBack(!isDone))}>
        {own.updateNow}
      </Button>
    </div>
  );
}

export function StorageNotice() {
  const own = useLocalWords();
  const { persistent, trouble } = useStatus();
  if (trouble === 'unstored') return <p class="problem">{own.unstored}</p>;
  return persistent === false ? <p class="soft">{own.notPersistent}</p> : null;
}

export function DeviceSection() {
  const own = useLocalWords();
  const { offline, install } = useStatus();
  const canAdd = useMedia('(display-mode: browser) and (pointer: coarse)');
  const state = offline === undefined ? 'preparing' : offline ? 'offline' : 'notOffline';
  return (
    <section>
      <h2>{own.title}</h2>
      <div class="card device">
        <div class="stack">
          <p>{isSecureContext ? own[state] : own.insecure}</p>
          {offline && canAdd && !install && <p class="soft">{own.installHow}</p>}
          <StorageNotice />
        </div>
        {install && (
          <Button icon="download" onClick={install}>
            {own.install}
          </Button>
        )}
      </div>
    </section>
  );
}
