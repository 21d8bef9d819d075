/** Setting up a room. */

import { api } from '../../api/client';
import type { Game, Source } from '../../api/types';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { useVisitState } from '../../app/storage';
import { Checkbox, Choice } from '../../ui/controls';
import { ByLinkOffer } from '../../ui/game-list';
import { Icon } from '../../ui/icon';
import { LoadingScreen, Page } from '../../ui/page';
import { SetupForm } from '../../ui/setup/form';
import { GameChoice, Occupant, planWithFriends } from '../../ui/setup/friends';
import { inOrder, type Plan } from '../../ui/setup/plan';
import { roomApi } from './api';
import { useRoomWords } from './words';

/** Minutes each, and seconds more for each move. */
const CLOCKS = [
  [1, 2],
  [3, 2],
  [5, 0],
  [5, 5],
  [10, 5],
  [15, 10],
  [30, 0],
] as const;

function Hosting({ source, sample }: { source: Source; sample: Game }) {
  const words = useWords();
  const { host, times } = useRoomWords();
  const [clock, setClock] = useVisitState('clock', () => '');
  const [aids, setAids] = useVisitState('aids', () => false);

  async function create(chosen: Source, plan: Plan) {
    const seats = inOrder(plan);
    const own = seats.findIndex((seat) => seat.you);
    const timed = clock ? CLOCKS[Number(clock)] : undefined;
    const { id } = await roomApi.create(chosen, {
      levels: seats.map((seat) => seat.level),
      seat: own + 1 || null,
      name: seats[own]?.name ?? '',
      clock: timed ? { seconds: 60 * timed[0], increment: timed[1] } : null,
      aids,
    });
    return { page: 'room', id } as const;
  }

  const terms = () => (
    <div class="card stack">
      <Choice
        label={host.clock}
        value={clock}
        choices={[
          ['', host.noClock],
          ...CLOCKS.map(([minutes, more], n) => [String(n), times(minutes, more)] as const),
        ]}
        onChange={setClock}
      />
      <Checkbox label={host.aids} checked={aids} onChange={setAids} />
    </div>
  );
  return (
    <Page kind="narrow">
      <p class="eyebrow">
        <Icon name="friends" />
        {words.friends.title}
      </p>
      <SetupForm
        source={source}
        sample={sample}
        usual={() => planWithFriends(sample)}
        Occupant={Occupant}
        before={
          <>
            <ByLinkOffer source={source} />
            <GameChoice page="host" source={source} sample={sample} />
          </>
        }
        after={terms}
        begin={host.create}
        create={create}
      />
    </Page>
  );
}

export function HostScreen({ source }: { source: Source }) {
  const loaded = useLoaded(() => api.look(source));
  return loaded.value ? (
    <Hosting source={source} sample={loaded.value} />
  ) : (
    <LoadingScreen {...loaded} />
  );
}
