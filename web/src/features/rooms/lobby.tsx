/** A room before its game: inviting, taking seats and starting. */

import { useRef, useState } from 'preact/hooks';
import type { Level } from '../../api/types';
import { useWords } from '../../app/preferences';
import { go, href } from '../../app/routes';
import { gameTitle, playerName } from '../../i18n/describe';
import { Button, Select } from '../../ui/controls';
import { coverOf, Drawing } from '../../ui/drawing';
import { CloseRoomDialog } from '../../ui/game-list';
import { Page, Title } from '../../ui/page';
import { PieceToken } from '../../ui/pieces';
import { levelChoices } from '../../ui/setup/form';
import { NameField, useFriendsWords, usualName } from '../../ui/setup/friends';
import type { RoomSeat } from './api';
import type { RoomProps } from './client';
import { Invite, Presence } from './people';
import { Claims, Errors } from './prompts';
import { useRoomWords } from './words';

interface RowProps extends RoomProps {
  readonly seat: RoomSeat;
  readonly player: number;
  readonly onSit: () => void;
}

function Row({ client, roomState: { room, gameState }, seat, player, onSit }: RowProps) {
  const words = useWords();
  const { lobby, presence, you } = useRoomWords();
  const { board, seats, now } = gameState.game;
  const name = seat.taken ? playerName(words, seats, player) : lobby.open;
  const arrange = (level: Level | null) => client.send({ type: 'arrange', seat: player, level });
  const person = seat.taken === 'person';
  const notes = [
    person && presence[seat.connected ? 'here' : 'gone'],
    now.to_move === player && lobby.first,
  ];
  return (
    <li class={seat.taken ? '' : 'open'}>
      <span class="pieces">
        {board.pieces
          .filter((piece) => piece.player === player)
          .map((piece) => (
            <span key={piece.key} role="img" aria-label={words.colours[piece.colour]}>
              <PieceToken board={board} piece={piece} />
            </span>
          ))}
      </span>
      <div class="who">
        {room.host && !person ? (
          <Select
            label={words.setup.seatKind(player)}
            value={seat.level ?? ''}
            choices={[['', lobby.open], ...levelChoices(words)]}
            onChange={(level) => arrange((level as Level) || null)}
          />
        ) : (
          <p>
            <strong>{name}</strong>
            {room.you === player && seat.name && <span class="own">{you}</span>}
          </p>
        )}
        <p class="soft">
          {person && (
            <span aria-hidden="true">
              <Presence seat={seat} />
            </span>
          )}
          {notes.filter(Boolean).join(' · ')}
        </p>
      </div>
      {!seat.taken && (
        <button type="button" class="button" aria-label={lobby.sitAt(player)} onClick={onSit}>
          {lobby.sit}
        </button>
      )}
      {room.host && person && room.you !== player && (
        <Button
          kind="quiet"
          icon="close"
          label={lobby.remove(name)}
          onClick={() => arrange(null)}
        />
      )}
    </li>
  );
}

export function Lobby({ client, roomState, lost }: RoomProps & { lost: boolean }) {
  const words = useWords();
  const { lobby, invite, connection, ...terms } = useRoomWords();
  const { yourName } = useFriendsWords();
  const { room, gameState } = roomState;
  const { board } = gameState.game;
  const own = room.you ? room.seats[room.you - 1] : undefined;
  const [name, setName] = useState(() => own?.name ?? usualName());
  const [closing, setClosing] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  const open = room.seats.flatMap((seat, index) => (seat.taken ? [] : [index + 1]));
  const peopled = room.seats.some((seat) => seat.taken === 'person');
  const ready = open.length === 0 && peopled;
  const mayStart = room.host || own !== undefined;
  const standing = ready ? lobby.ready : open.length ? lobby.missing(open.length) : lobby.nobody;

  /** With no seat, the server picks one, so that two who tap at once both get one. */
  const sit = (seat: number | null) => client.send({ type: 'sit', seat, name });
  const rename = () => room.you && name.trim() !== own?.name && sit(room.you);
  /** For a button that is about to go, and the focus with it. */
  const thenToSeats = (act: () => void) => () => {
    act();
    heading.current?.focus({ preventScroll: true });
  };
  const joining = !own && open.length > 0;

  return (
    <Page kind={`lobby ${room.host ? 'hosting' : ''}`}>
      <div class="lead">
        <Drawing sketch={coverOf(board.preset)} />
        <div>
          <Title news={lost ? connection.lost : standing}>{gameTitle(words, board.preset)}</Title>
          <p class="soft">
            {words.games[board.family === 'cage' ? 'cage' : 'qubic'].goal}{' '}
            <a href={href({ page: 'rules', game: board.game })}>{words.rules}</a>
          </p>
          <p class="row terms">
            <span class="tag">
              {room.clock
                ? terms.times(Math.round(room.clock.seconds / 6) / 10, room.clock.increment)
                : terms.host.noClock}
            </span>
            <span class="tag">{room.aids ? terms.aidsOn : terms.aidsOff}</span>
          </p>
        </div>
      </div>
      <div class="columns">
        <div class="stack">
          {(own || joining) && (
            <form
              class={`card naming ${joining ? 'joining' : ''}`}
              onSubmit={(event) => {
                event.preventDefault();
                if (joining) thenToSeats(() => sit(null))();
                else rename();
              }}
            >
              <h2>{joining ? lobby.join : yourName}</h2>
              <div class="link">
                <NameField name={name} onInput={setName} onBlur={rename} />
                {joining ? (
                  <button key="join" type="submit" class="button primary">
                    {lobby.take}
                  </button>
                ) : (
                  <Button onClick={thenToSeats(() => client.send({ type: 'leave' }))}>
                    {lobby.stand}
                  </Button>
                )}
              </div>
            </form>
          )}
          <section class="card">
            <div class="spread">
              <h2 ref={heading} tabIndex={-1}>
                {words.setup.players}
              </h2>
              {room.watchers > 0 && <span class="tag">{terms.watchers(room.watchers)}</span>}
            </div>
            <ol class="places">
              {room.seats.map((seat, index) => (
                <Row
                  key={index}
                  {...{ client, roomState, seat }}
                  player={index + 1}
                  onSit={thenToSeats(() => sit(index + 1))}
                />
              ))}
            </ol>
          </section>
        </div>
        <section class="card inviting">
          <h2>{invite.title}</h2>
          <Invite id={client.id} connected={roomState.connected} />
        </section>
      </div>
      {room.host && (
        <Button kind="quiet closer" icon="close" onClick={() => setClosing(true)}>
          {words.friends.close}
        </Button>
      )}
      <div class="begin">
        <Errors client={client} roomState={roomState} />
        <div aria-live="polite" tabIndex={-1}>
          <Claims client={client} roomState={roomState} />
        </div>
        <p class="standing" role="status">
          {lost ? `${connection.lost}…` : ready && !mayStart ? lobby.full : standing}
        </p>
        {mayStart && (
          <Button kind="primary large" off={!ready} onClick={() => client.send({ type: 'start' })}>
            {words.setup.begin}
          </Button>
        )}
      </div>
      {closing && (
        <CloseRoomDialog
          id={client.id}
          onCancel={() => setClosing(false)}
          onClosed={() => go({ page: 'home' })}
        />
      )}
    </Page>
  );
}
