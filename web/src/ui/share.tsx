/** Links for someone else to open, at an address that they can reach. */

import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { api } from '../api/client';
import { useLoaded } from '../app/loading';
import { useWords } from '../app/preferences';
import { href, type Route } from '../app/routes';
import { site } from '../local/manifest';
import { Choice, CopyButton } from './controls';

/** The names by which a computer means itself. */
const THIS_COMPUTER = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost\.?)$/;

export interface LinkProps {
  readonly label: string;
  readonly route: Route;
}

function LinkField({ label, address }: { label: string; address: string }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <div class="link">
      <label class="field">
        {label}
        <input ref={input} type="text" readOnly value={address} />
      </label>
      <CopyButton key={address} field={input} />
    </div>
  );
}

/**
 * Where others reach this server: where this page did, unless that means only this computer.
 * Null if the server tells only its owner. A static site has only its own address.
 */
export async function addressesForOthers(): Promise<string[] | null> {
  if (site || !THIS_COMPUTER.test(location.hostname)) return [location.origin + location.pathname];
  return (await api.addresses()).addresses;
}

/** `instead` is offered when no other device can open a link. */
export function ShareLinks({
  links,
  instead,
}: {
  links: readonly LinkProps[];
  instead?: ComponentChildren;
}) {
  const { play, loading } = useWords();
  const [chosen, setChosen] = useState('');
  const { value: addresses, problem } = useLoaded(addressesForOthers);
  if (addresses === undefined)
    return <p class={problem ? 'problem' : 'late'}>{problem ?? loading}</p>;
  const base = addresses?.includes(chosen) ? chosen : addresses?.[0];
  const here = location.origin + location.pathname;
  return (
    <>
      {!base && (
        <div class="stack unreachable">
          <p>
            <strong>{addresses ? play.shareShut : play.shareHere}</strong>
          </p>
          {instead}
          {addresses && (
            <>
              <p>{play.shareOpen}</p>
              <code>cubeline serve --host 0.0.0.0</code>
              <p>{play.shareRun}</p>
            </>
          )}
        </div>
      )}
      {!base && <p class="soft">{play.shareOwn}</p>}
      {links.map(({ label, route }) => (
        <LinkField key={label} label={label} address={(base ?? here) + href(route)} />
      ))}
      {addresses && addresses.length > 1 && (
        <Choice
          label={play.shareAddress}
          value={base}
          choices={addresses.map((address) => [address, new URL(address).host])}
          onChange={setChosen}
        />
      )}
      {!site && base?.startsWith('http:') && <p class="soft">{play.shareNetwork}</p>}
    </>
  );
}

export const ShareLink = (link: LinkProps) => <ShareLinks links={[link]} />;
