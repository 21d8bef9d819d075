/** Playing with friends, each on their own device. */

import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useWords } from '../../app/preferences';
import type { RoomRoute } from '../../app/routes';
import { title } from '../../board/status';
import { playerName } from '../../i18n/describe';
import type { Words } from '../../i18n/en';
import { site } from '../../local/manifest';
import { LinkButton } from '../../ui/controls';
import { LoadingScreen } from '../../ui/page';
import { currentClient, type RoomProps, useRoomClient } from './client';
import { RoomGame } from './game';
import { HostScreen } from './host';
import { Lobby } from './lobby';
import { NoServerScreen } from './no-server';
import { Prompt } from './prompts';
import { isOwnTurn, useLasting } from './state';
import { type RoomWords, useRoomWords } from './words';
import './rooms.css';

export default function RoomsScreen({ route }: { route: RoomRoute }) {
  if (site) return <NoServerScreen source={'source' in route ? route.source : { game: 'cage' }} />;
  return route.page === 'host' ? (
    <HostScreen source={route.source} />
  ) : (
    <RoomScreen id={route.id} />
  );
}

const GONE = 404;
/** How long the connection may be down before that is shown: in a room, and on the way in. */
const BLINK_MS = 700;
const ARRIVAL_MS = 5000;

function RoomScreen({ id }: { id: string }) {
  const words = useWords();
  const { client, roomState } = useRoomClient(id);
  const { room, gameState, refusal, connected, round } = roomState;
  const lost = useLasting(!connected, room ? BLINK_MS : ARRIVAL_MS);
  if (!room || !gameState || refusal?.status === GONE) {
    const problem = refusal?.message ?? (lost ? words.play.reconnecting : undefined);
    return <LoadingScreen problem={problem} reload={() => client.retry()} />;
  }
  const here = { client, roomState: { ...roomState, room, gameState }, lost };
  return (
    <>
      {room.phase === 'lobby' ? <Lobby {...here} /> : <RoomGame key={round} {...here} />}
      <RoomAnnouncer {...here} />
    </>
  );
}

// Tells a screen reader who comes and goes. The game's own announcer tells of the moves.

type Snapshot = RoomProps['roomState'] & { readonly lost: boolean };

function changes(words: Words, own: RoomWords, before: Snapshot, now: Snapshot): string[] {
  const { room, gameState } = now;
  if (now.lost !== before.lost) return [now.lost ? `${own.connection.lost}.` : own.connection.back];
  if (room.phase === 'playing' && before.room.phase !== 'playing') {
    return [own.say.begun, `${title(words, gameState)}.`];
  }
  const said = room.seats.flatMap((seat, index) => {
    const was = before.room.seats[index];
    const name = playerName(words, gameState.game.seats, index + 1);
    if (seat.taken !== 'person' || room.you === index + 1) return [];
    if (was?.taken !== 'person') return [own.say.sat(name)];
    if (seat.away && seat.away !== 'out' && !was.away) return [own.play.standsIn(name)];
    if (seat.connected === was.connected) return [];
    return [seat.connected ? own.say.back(name) : own.play.gone(name)];
  });
  if (room.aids !== before.room.aids) said.push(room.aids ? own.say.aids : own.say.noAids);
  return said;
}

function RoomAnnouncer({ roomState, lost }: Pick<RoomProps, 'roomState'> & { lost: boolean }) {
  const words = useWords();
  const own = useRoomWords();
  const before = useRef({ ...roomState, lost });
  const [text, setText] = useState('');
  useEffect(() => {
    const now = { ...roomState, lost };
    const said = changes(words, own, before.current, now).join(' ');
    before.current = now;
    if (said) setText(said);
  }, [roomState.room, lost]);
  return (
    <p class="hidden room-announcer" aria-live="polite">
      {text}
    </p>
  );
}

// Calls someone back to their room from the rules or the review, when the others wait for them.

export function RoomNotice() {
  const [words, own] = [useWords(), useRoomWords()];
  const [client] = useState(currentClient);
  const [roomState, setRoomState] = useState(client?.roomState);
  // Whoever looks up a rule on their own turn knows that it is their turn.
  const [known, setKnown] = useState({
    proposal: 0,
    revision: roomState?.gameState?.game.revision,
  });
  useLayoutEffect(() => {
    if (client) client.onChange = setRoomState;
  }, []);
  if (!client || !roomState?.connected || !roomState.room?.you || !roomState.gameState) return null;

  const { proposal, you } = roomState.room;
  const { game } = roomState.gameState;
  const isAsked =
    proposal &&
    proposal.number !== known.proposal &&
    !proposal.declined_by &&
    proposal.waiting_for.includes(you);
  const text = isAsked
    ? own.asks[proposal.wish](
        playerName(words, game.seats, proposal.by),
        game.steps.length - (proposal.ply ?? 0),
      )
    : isOwnTurn(roomState.room, game) && game.revision !== known.revision && words.play.yourTurn;
  const close = () => setKnown({ proposal: proposal?.number ?? 0, revision: game.revision });
  return (
    <div class="room-notice" aria-live="polite">
      {text && (
        <Prompt kind="asking" text={text} onClose={close}>
          <LinkButton kind="primary" to={{ page: 'room', id: client.id }}>
            {own.answer.toRoom}
          </LinkButton>
        </Prompt>
      )}
    </div>
  );
}
