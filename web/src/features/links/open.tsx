/** A link that has arrived: its game moves on, or it is explained and the person chooses. */

import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ApiError } from '../../api/client';
import { wholeGame } from '../../api/game';
import { explain, useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { go, href } from '../../app/routes';
import { gameTitle, headline, playerName } from '../../i18n/describe';
import { Button, Choice, CopyButton, ErrorMessage, LinkButton } from '../../ui/controls';
import { Drawing, sketchOf } from '../../ui/drawing';
import { GameLink } from '../../ui/game-list';
import { Icon } from '../../ui/icon';
import { LoadingScreen, Page, Title } from '../../ui/page';
import { NameField, useFriendsWords, usualName } from '../../ui/setup/friends';
import { linkApi, type Opened } from './api';
import { useLinkWords } from './words';

/** The game takes the link's place in the history, so that Back does not open the link again. */
const showGame = (id: string | null) => go({ page: 'game', id: id ?? '' }, { replace: true });

function Frame({ children }: { children: ComponentChildren }) {
  const { byLink } = useWords();
  return (
    <Page kind="narrow opened">
      <p class="eyebrow">
        <Icon name="link" />
        {byLink.title}
      </p>
      {children}
    </Page>
  );
}

/** The link's game in a picture and a few words. */
function Lead({ opened: { game }, title }: { opened: Opened; title: string }) {
  const words = useWords();
  const { board, seats, steps, outcome } = game;
  const facts = [gameTitle(words, board.preset), words.library.moves(steps.length)];
  if (outcome) facts.push(headline(words, seats, outcome));
  return (
    <div class="lead">
      <Drawing sketch={sketchOf(board, game.now.cells)} />
      <div>
        <Title>{title}</Title>
        <p class="soft">{facts.join(' · ')}</p>
      </div>
    </div>
  );
}

function useKeep(opened: Opened) {
  const words = useWords();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  function keep(seat: number, name?: string) {
    if (busy) return;
    setBusy(true);
    linkApi.keep(opened, seat, name).then(
      ({ id }) => showGame(id),
      (failure) => {
        setProblem(explain(failure, words));
        setBusy(false);
      },
    );
  }
  return { keep, busy, problem };
}

function LookButton({ opened }: { opened: Opened }) {
  const { look } = useLinkWords();
  return <LinkButton to={{ page: 'look', source: wholeGame(opened.game) }}>{look}</LinkButton>;
}

/** An iPhone opens every link in Safari, whose storage is not that of the installed app. */
const isSafariTab = 'standalone' in navigator && !navigator.standalone;

function Elsewhere({ code }: { code: string }) {
  const { elsewhere } = useLinkWords();
  const field = useRef<HTMLInputElement>(null);
  const address = location.origin + location.pathname + href({ page: 'link', id: code });
  return (
    <details class="card elsewhere" open={isSafariTab}>
      <summary>{elsewhere.title}</summary>
      <p>{elsewhere.how}</p>
      <div class="link">
        <label class="field">
          {elsewhere.link}
          <input ref={field} type="text" readOnly value={address} />
        </label>
        <CopyButton field={field} />
      </div>
    </details>
  );
}

/** A game that is not here yet. Whoever has lost their copy may take their own seat again. */
function Join({ opened }: { opened: Opened }) {
  const words = useWords();
  const { join, trusted } = useLinkWords();
  const { yourName } = useFriendsWords();
  const { game, sender, verdict } = opened;
  const { keep, busy, problem } = useKeep(opened);
  const [seat, setSeat] = useState(opened.seat);
  const [typed, setTyped] = useState<string | null>(null);
  const name = typed ?? (game.seats[seat - 1]?.name || usualName());
  const people = game.seats.flatMap(({ level, left }, n) => (level && !left ? [] : [n + 1]));
  const from = game.seats[sender - 1]?.name || join.someone;
  const title = verdict === 'rematch' ? join.rematch(from) : join.invites(from);
  return (
    <Frame>
      <Lead opened={opened} title={title} />
      {isSafariTab && <Elsewhere code={opened.code} />}
      <form
        class="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          keep(seat, name);
        }}
      >
        <p>{join.how}</p>
        <Choice
          label={join.seat}
          value={String(seat)}
          choices={people.map((player) => [String(player), playerName(words, game.seats, player)])}
          onChange={(chosen) => setSeat(Number(chosen))}
        />
        {/* biome-ignore lint/a11y/noLabelWithoutControl: `NameField` is the control */}
        <label class="choice">
          <span>{yourName}</span>
          <NameField name={name} onInput={setTyped} />
        </label>
        <ErrorMessage>{problem}</ErrorMessage>
        <button type="submit" class="button primary large" aria-disabled={busy}>
          {join.join}
        </button>
        <LookButton opened={opened} />
      </form>
      <p class="soft link-note">{trusted}</p>
      {!isSafariTab && <Elsewhere code={opened.code} />}
    </Frame>
  );
}

type Doubt = Exclude<Opened['verdict'], 'moved' | 'new' | 'rematch'>;

/** A link that has changed nothing, and why. */
function Explained({ opened, verdict }: { opened: Opened; verdict: Doubt }) {
  const own = useLinkWords();
  const { keep, busy, problem } = useKeep(opened);
  const { stored, seat, shared } = opened;
  const { title, means } = own.verdicts[verdict];
  const choice = verdict === 'ahead' ? own.catchUp : verdict === 'conflict' && own.keepApart;
  return (
    <Frame>
      <Lead opened={opened} title={title} />
      <p>{means(shared)}</p>
      <ErrorMessage>{problem}</ErrorMessage>
      <div class="choices">
        {stored && (
          <LinkButton
            kind={verdict === 'ahead' ? '' : 'primary'}
            to={{ page: 'game', id: stored.id }}
          >
            {own.toGame}
          </LinkButton>
        )}
        {choice && (
          <Button kind={verdict === 'ahead' ? 'primary' : ''} off={busy} onClick={() => keep(seat)}>
            {choice}
          </Button>
        )}
        <LookButton opened={opened} />
      </div>
      {stored && (
        <section>
          <h2>{own.yourCopy}</h2>
          <div class="card saved">
            <GameLink game={stored} />
          </div>
        </section>
      )}
    </Frame>
  );
}

function Arrived({ opened }: { opened: Opened }) {
  const { verdict, stored } = opened;
  useEffect(() => {
    if (verdict === 'moved' && stored) showGame(stored.id);
  }, [verdict]);
  if (verdict === 'moved') return <LoadingScreen reload={() => location.reload()} />;
  if (verdict === 'new' || verdict === 'rematch') return <Join opened={opened} />;
  return <Explained opened={opened} verdict={verdict} />;
}

/** The status that says the link itself is wrong. After any other failure it is worth trying again. */
const REFUSED = 422;

export function OpenScreen({ text }: { text: string }) {
  const { value, problem, reload } = useLoaded(() =>
    linkApi.open(text).catch((failure) => {
      if (failure instanceof ApiError && failure.status === REFUSED) return failure;
      throw failure;
    }),
  );
  if (value instanceof ApiError) return <PasteScreen refusal={value.message} />;
  return value ? <Arrived opened={value} /> : <LoadingScreen problem={problem} reload={reload} />;
}

/** With a `refusal`, it is in place of a link that could not be opened. */
export function PasteScreen({ refusal }: { refusal?: string }) {
  const words = useWords();
  const { paste } = useLinkWords();
  const [text, setText] = useState('');
  const [problem, setProblem] = useState('');
  const [busy, setBusy] = useState(false);

  async function open() {
    // A shared game or position is kept out of the installed app in just the same way.
    const shared = /#\/(look|analyse)\?\S+/.exec(text);
    if (shared) return location.replace(shared[0]);
    setBusy(true);
    try {
      const { verdict, stored, code } = await linkApi.open(text);
      const to = { page: 'link', id: code } as const;
      if (verdict === 'moved' && stored) showGame(stored.id);
      else if (location.hash === href(to)) location.reload();
      else go(to, { replace: true });
    } catch (failure) {
      setProblem(explain(failure, words));
      setBusy(false);
    }
  }

  return (
    <Frame>
      <Title>{refusal ? paste.refused : words.byLink.paste}</Title>
      <ErrorMessage>{problem || refusal}</ErrorMessage>
      <p>{refusal ? paste.unchanged : paste.how}</p>
      <form
        class="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) void open();
        }}
      >
        <label class="field">
          {paste.field}
          <textarea
            rows={4}
            autocapitalize="off"
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary" aria-disabled={busy}>
          {paste.open}
        </button>
      </form>
    </Frame>
  );
}
