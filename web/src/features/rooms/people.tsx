/** The people in a room: their presence and clocks, and inviting more. */

import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { api } from '../../api/client';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { href } from '../../app/routes';
import { playerName } from '../../i18n/describe';
import { Button, Choice, CopyButton } from '../../ui/controls';
import { Icon } from '../../ui/icon';
import type { RoomSeat } from './api';
import type { RoomProps } from './client';
import { formatClock, timeLeft, useNow } from './state';
import { useRoomWords } from './words';

// Who is here, and how much time they have.

const LOW_MS = 20_000;

/** A full dot, a ring or a computer, so that it does not rest on colour. */
export function Presence({ seat }: { seat: RoomSeat }) {
  const { presence } = useRoomWords();
  const how = seat.level ? 'computer' : seat.connected ? 'here' : 'gone';
  return (
    <span class={`presence ${how}`} role="img" aria-label={presence[how]} title={presence[how]}>
      {seat.level && <Icon name="computer" />}
    </span>
  );
}

export function Watchers({ count }: { count: number }) {
  const { watchers } = useRoomWords();
  if (count === 0) return null;
  return (
    <span class="tag watchers" role="img" aria-label={watchers(count)} title={watchers(count)}>
      <Icon name="eye" />
      {count}
    </span>
  );
}

/** What a room adds to a player's card. */
export function PlayerMarks({
  roomState,
  player,
}: Pick<RoomProps, 'roomState'> & { player: number }) {
  const words = useWords();
  const { you, timeOf } = useRoomWords();
  const { clock, room, gameState } = roomState;
  const running = clock?.running === player;
  const now = useNow(running ? 200 : null);
  const seat = room.seats[player - 1];
  if (!seat) return null;
  const timed = seat.taken === 'person' && !gameState.game.seats[player - 1]?.left;
  const left = clock && timed ? timeLeft(clock, player, now) : null;
  return (
    <>
      <Presence seat={room.you === player ? { ...seat, connected: roomState.connected } : seat} />
      {room.you === player && seat.name && <span class="own">{you}</span>}
      {left !== null && (
        <span
          class={`clock ${running ? 'running' : ''} ${left < LOW_MS ? 'low' : ''}`}
          role="timer"
          aria-label={timeOf(playerName(words, gameState.game.seats, player))}
        >
          {formatClock(left)}
        </span>
      )}
    </>
  );
}

// The room's link, to copy, share or scan.

/** Dark on light in either theme, with the margin that scanners need. */
function QrCode({ text, label }: { text: string; label: string }) {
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
  const { value, problem, reload } = useLoaded(api.addresses);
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
          <QrCode text={link} label={invite.code} />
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
