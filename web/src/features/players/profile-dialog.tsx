/** Adding a profile, or renaming or deleting one. */

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Profile } from '../../api/types';
import { explain } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { forgetProfile, nameProfile } from '../../app/profile';
import { Button, ConfirmDialog, Dialog, ErrorMessage } from '../../ui/controls';
import { Avatar, SYMBOLS, useProfiles } from '../../ui/profiles';
import { LONGEST_NAME } from '../../ui/setup/form';
import { typedName, usualName } from '../../ui/setup/friends';
import { playersApi } from './api';
import { usePlayersWords } from './words';

const ALL = Object.keys(SYMBOLS) as Profile['symbol'][];

/** Without a `profile`, it adds one. */
export function ProfileDialog({ profile, onClose }: { profile?: Profile; onClose(): void }) {
  const words = useWords();
  const own = usePlayersWords();
  const profiles = useProfiles();
  const isFirst = profiles.length === 0;
  const free = ALL.find((each) => !profiles.some(({ symbol }) => symbol === each));
  const [name, setName] = useState(profile?.name ?? (isFirst ? usualName() : ''));
  const [symbol, setSymbol] = useState(profile?.symbol ?? free ?? 'star');
  const [removing, setRemoving] = useState(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), [removing]);

  function save(event: Event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    const saved = ({ id }: Profile) => {
      if (isFirst) nameProfile(id);
      onClose();
    };
    playersApi.save({ name, symbol }, profile?.id).then(saved, (failure) => {
      setProblem(explain(failure, words));
      setBusy(false);
    });
  }

  if (profile && removing) {
    const remove = async () => {
      await playersApi.remove(profile.id);
      forgetProfile(profile.id);
    };
    return (
      <ConfirmDialog
        title={own.removeAsk(profile.name)}
        confirm={own.remove}
        action={remove}
        onClose={onClose}
      >
        <p>{own.removeMeans}</p>
      </ConfirmDialog>
    );
  }
  const title = profile ? own.edit(profile.name) : isFirst ? own.begin : own.add;
  return (
    <Dialog title={title} kind="profile-dialog" onClose={onClose}>
      <form class="stack" onSubmit={save}>
        {isFirst && <p class="soft">{own.inherits}</p>}
        <label class="field">
          {own.name}
          <input
            ref={field}
            type="text"
            required
            autocomplete="off"
            maxLength={LONGEST_NAME}
            value={name}
            onInput={(event) => setName(typedName(event.currentTarget))}
          />
        </label>
        <fieldset class="symbols">
          <legend>{own.symbol}</legend>
          {ALL.map((each) => (
            <label key={each} title={own.symbols[each]}>
              <input
                type="radio"
                name="symbol"
                aria-label={own.symbols[each]}
                checked={each === symbol}
                onChange={() => setSymbol(each)}
              />
              <Avatar symbol={each} />
            </label>
          ))}
        </fieldset>
        <ErrorMessage>{problem}</ErrorMessage>
        <div class={profile ? 'spread' : 'row end'}>
          {profile && (
            <Button icon="bin" onClick={() => setRemoving(true)}>
              {own.remove}
            </Button>
          )}
          <button type="submit" class="button primary" aria-disabled={busy}>
            {own.save}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
