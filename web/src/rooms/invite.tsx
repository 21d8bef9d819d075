/** The room's link, to copy, share or scan. */
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { useLoaded } from '../api/use-loaded';
import { useWords } from '../preferences';
import { href } from '../routes';
import { Choice } from '../setup/options';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { rooms } from './api';
import { useRoomWords } from './words';

/** Dark on light in either theme, with the margin that scanners need. */
function Code({ text, label }: { text: string; label: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: 'M', border: 4 });
    const squares = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : '')));
    return { size, path: squares.join('') };
  }, [text]);
  return (
    <svg class="qr" role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`}>
      <path d={path} />
    </svg>
  );
}

export function Invite({ id, connected }: { id: string; connected: boolean }) {
  const words = useWords();
  const { invite } = useRoomWords();
  const field = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState('');
  // A server that has been started again may let other devices in.
  const { value, problem, reload } = useLoaded(rooms.addresses);
  const was = useRef(connected);
  useEffect(() => {
    if (connected && !was.current) reload();
    was.current = connected;
  }, [connected]);
  if (!value) return <p class={problem ? 'problem' : 'late'}>{problem ?? words.loading}</p>;
  const { addresses } = value;
  const base = addresses?.includes(chosen) ? chosen : addresses?.[0];
  const link = (base ?? location.origin + location.pathname) + href({ page: 'room', id });
  const shut = addresses?.length === 0;
  return (
    <div class="stack invite">
      {shut ? (
        <div class="stack shut">
          <p>
            <strong>{invite.shut}</strong> {invite.shutHow}
          </p>
          <code>cubeline serve --host 0.0.0.0</code>
          <p>{invite.shutKept}</p>
        </div>
      ) : (
        <>
          <Code text={link} label={invite.code} />
          <p class="soft">
            {invite.how} {base?.startsWith('http:') && invite.sameNetwork}
          </p>
        </>
      )}
      <div class="link">
        <input ref={field} type="text" readOnly aria-label={invite.link} value={link} />
        <CopyButton key={link} field={field} />
        {'share' in navigator && !shut && (
          <Button
            icon="upload"
            label={invite.share}
            onClick={() => navigator.share({ url: link }).catch(() => {})}
          />
        )}
      </div>
      {addresses && addresses.length > 1 && (
        <Choice
          label={invite.address}
          value={base}
          choices={addresses.map((address) => [address, new URL(address).host])}
          onChange={setChosen}
        />
      )}
    </div>
  );
}
