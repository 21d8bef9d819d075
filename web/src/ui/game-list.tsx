/** Saved games and rooms as the entries of a list. */

import { useEffect, useState } from 'preact/hooks';
import { api } from '../api/client';
import type { RoomSummary, Source, Summary } from '../api/types';
import { useLoaded } from '../app/loading';
import { usePreferences, useWords } from '../app/preferences';
import { href, type Route } from '../app/routes';
import { gameTitle, headline, moverName, playerName, seatNote } from '../i18n/describe';
import type { Words } from '../i18n/en';
import { site } from '../local/manifest';
import { Button, ConfirmDialog, FittedText } from './controls';
import { Drawing, sketchOf } from './drawing';
import { Icon, type IconName } from './icon';

export function when(moment: string, language: string): string {
  const date = new Date(moment);
  const thisYear = date.getFullYear() === new Date().getFullYear();
  const rest = thisYear
    ? ({ hour: 'numeric', minute: '2-digit' } as const)
    : { year: 'numeric' as const };
  return date.toLocaleString(language, { day: 'numeric', month: 'short', ...rest });
}

/** Enough of a name to tell whose it is. */
const brief = (name: string) => name.replace(/^(.{15})..+$/u, '$1…');

interface GameSummaryProps {
  readonly to: Route;
  readonly game: Pick<Summary, 'board' | 'cells' | 'plies' | 'updated' | 'seats' | 'link'>;
  readonly standing: string;
  readonly live: boolean;
}

/** A game in a line: its picture, who plays, and how it stands. */
function GameSummary({ to, game, standing, live }: GameSummaryProps) {
  const { words, language } = usePreferences();
  const names = game.seats.map((_, seat) => playerName(words, game.seats, seat + 1));
  return (
    <a class="game-link" href={href(to)}>
      <Drawing sketch={sketchOf(game.board, game.cells)} />
      <div>
        <strong>{gameTitle(words, game.board.preset)}</strong>
        <span class={`tag ${live ? 'live' : ''}`}>
          <FittedText text={standing} seats={game.seats} />
        </span>
        <p>{names.join(' · ')}</p>
        {game.seats.map((seat, index) => {
          const note = seatNote(words, seat);
          const said = note && words.say.holds(brief(names[index] ?? ''), note);
          return (
            said && (
              <p key={index} class="soft note">
                {said}
              </p>
            )
          );
        })}
        <p class="soft">
          {game.link && `${words.byLink.tag} · `}
          {words.library.moves(game.plies)} · {when(game.updated, language)}
        </p>
      </div>
    </a>
  );
}

/** What one has to do next in a game by link, unless it is over. */
function linkStanding({ byLink, play }: Words, { link, outcome }: Summary, next: string) {
  if (link?.stage === 'play') return play.yourTurn;
  if (link?.stage === 'send') return outcome ? byLink.sendResult : byLink.send;
  return link?.stage === 'wait' ? byLink.waiting(next) : undefined;
}

export function GameLink({ game }: { game: Summary }) {
  const { words } = usePreferences();
  const { id, seats, outcome, locked, link } = game;
  const { going, unfinished } = words.library;
  const standing = outcome ? headline(words, seats, outcome) : locked ? unfinished : going;
  const next = link && linkStanding(words, game, playerName(words, seats, link.holder));
  return (
    <GameSummary
      to={{ page: 'game', id }}
      game={game}
      standing={next ?? standing}
      live={link ? link.stage === 'play' || link.stage === 'send' : !outcome && !locked}
    />
  );
}

// The ways to play with friends: by link, in a new room, and in the rooms that one already has.

function Offer(props: { to: Route; icon: IconName; title: string; blurb: string }) {
  return (
    <a class="friends" href={href(props.to)}>
      <Icon name={props.icon} />
      <div>
        <strong>{props.title}</strong>
        <p>{props.blurb}</p>
      </div>
      <Icon name="next" />
    </a>
  );
}

/** A room needs a server, so without one friends play by link. */
export function HostLink({ source }: { source: Source }) {
  const { title, blurb } = useWords().friends;
  const to = { page: site ? 'invite' : 'host', source } as const;
  return <Offer to={to} icon="friends" title={title} blurb={blurb} />;
}

export function ByLinkOffer({ source }: { source: Source }) {
  const { title, blurb } = useWords().byLink;
  return <Offer to={{ page: 'invite', source }} icon="link" title={title} blurb={blurb} />;
}

const seatsOf = ({ seats, you }: RoomSummary) =>
  seats.map((seat, index) => ({ ...seat, you: you === index + 1 }));

const isOwnTurn = ({ seats, to_move: mover, you }: RoomSummary) =>
  mover === you && !seats[mover - 1]?.left;

function roomStanding(words: Words, room: RoomSummary): string {
  const seats = seatsOf(room);
  if (room.phase === 'lobby') return words.friends.notStarted;
  if (room.outcome) return headline(words, seats, room.outcome);
  if (isOwnTurn(room)) return words.play.yourTurn;
  return words.play.turnOf(moverName(words, seats, room.to_move));
}

export function CloseRoomDialog(props: { id: string; onCancel: () => void; onClosed: () => void }) {
  const { friends } = useWords();
  return (
    <ConfirmDialog
      title={friends.closeAsk}
      confirm={friends.close}
      action={() => api.closeRoom(props.id)}
      onClose={props.onCancel}
      onDone={props.onClosed}
    >
      <p>{friends.closeMeans}</p>
    </ConfirmDialog>
  );
}

/** One's rooms. With `all`, finished ones too, where a rematch may yet be played. */
export function MyRooms({ all = false, onClosed }: { all?: boolean; onClosed?: () => void }) {
  const { words, language } = usePreferences();
  const { value, reload } = useLoaded(async () => (site ? [] : api.rooms()));
  const [closing, setClosing] = useState<string | null>(null);
  const rooms = value?.filter((room) => all || room.phase !== 'finished') ?? [];
  const any = rooms.length > 0;
  // The others will have moved while this tab was out of sight.
  useEffect(() => {
    if (!any) return;
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, [any]);
  if (!any) return null;
  const closed = () => {
    setClosing(null);
    reload();
    onClosed?.();
  };
  const list = (
    <>
      <ul class={`list ${all ? '' : 'card'}`}>
        {rooms.map((room) => (
          <li key={room.id} class="saved">
            <GameSummary
              to={{ page: 'room', id: room.id }}
              game={{ ...room, seats: seatsOf(room) }}
              standing={roomStanding(words, room)}
              live={room.phase === 'playing' && isOwnTurn(room)}
            />
            {room.host && (
              <Button
                kind="quiet"
                icon="close"
                label={words.say.holds(
                  words.friends.close,
                  `${gameTitle(words, room.board.preset)}, ${when(room.updated, language)}`,
                )}
                onClick={() => setClosing(room.id)}
              />
            )}
          </li>
        ))}
      </ul>
      {closing && (
        <CloseRoomDialog id={closing} onCancel={() => setClosing(null)} onClosed={closed} />
      )}
    </>
  );
  // A finished room's game is among the saved ones too, so such rooms are folded away.
  return all ? (
    <details class="card my-rooms" open={rooms.some((room) => room.phase !== 'finished')}>
      <summary>
        {words.friends.rooms} ({rooms.length})
      </summary>
      {list}
    </details>
  ) : (
    <section class="my-rooms">
      <h2>{words.friends.rooms}</h2>
      {list}
    </section>
  );
}
