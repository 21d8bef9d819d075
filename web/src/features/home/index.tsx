/** The start screen: the games on offer, the one under way, and the ways to learn. */

import { api } from '../../api/client';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { href } from '../../app/routes';
import { site } from '../../local/manifest';
import { DeviceSection, UpdateNotice } from '../../local/notices';
import { LinkButton } from '../../ui/controls';
import { COVERS, Drawing, PRESETS } from '../../ui/drawing';
import { GameLink, HostLink, MyRooms } from '../../ui/game-list';
import { Page, Title } from '../../ui/page';
import { Ways } from '../../ui/ways';

const source = { game: 'cage' };
const WAYS = [
  ['lessons', 'learn', { page: 'lessons' }],
  ['puzzles', 'puzzle', { page: 'puzzles' }],
  ['edit', 'edit', { page: 'edit', source }],
  ['analyse', 'analyse', { page: 'analyse', source }],
] as const;

function Cover({ preset, main }: { preset: keyof typeof COVERS; main: boolean }) {
  const words = useWords();
  const Heading = main ? 'h2' : 'h3';
  return (
    <a
      class={`cover ${main ? `main ${preset}` : ''}`}
      href={href({ page: 'new', source: { game: preset } })}
    >
      <Drawing sketch={COVERS[preset]} />
      <div>
        <Heading>{words.games[preset].title}</Heading>
        <p>{words.games[preset].blurb}</p>
        {main && <span class="button primary">{words.start.play}</span>}
      </div>
    </a>
  );
}

export function HomeScreen() {
  const words = useWords();
  const latest = useLoaded(api.latest).value?.games[0];
  return (
    <Page kind="home">
      {site && <UpdateNotice />}
      <Title>{words.start.headline}</Title>
      <div class="covers main">
        {PRESETS.slice(0, 2).map((preset) => (
          <Cover key={preset} preset={preset} main />
        ))}
      </div>
      <HostLink source={{ game: 'cage' }} />
      <MyRooms />
      <LinkButton kind="lookup" icon="book" to={{ page: 'catalogue' }}>
        {words.start.rules}
      </LinkButton>
      {latest && (
        <section>
          <h2>{words.start.resume}</h2>
          <div class="card saved">
            <GameLink game={latest} />
          </div>
        </section>
      )}
      <Ways title={words.learn.title} ways={WAYS} />
      <section>
        <h2>{words.start.relatives}</h2>
        <div class="covers">
          {PRESETS.slice(2).map((preset) => (
            <Cover key={preset} preset={preset} main={false} />
          ))}
        </div>
      </section>
      {site && <DeviceSection />}
    </Page>
  );
}
