/** Playing with friends, fetched only when wanted so that a first game stays light. */
import { reload, useScript } from './lazy';
import type { RoomRoute } from './routes';
import { Waiting } from './ui/page';

export function RoomsScreen({ route }: { route: RoomRoute }) {
  const { value: rooms, problem } = useScript(() => import('./rooms'));
  if (!rooms) return <Waiting problem={problem} reload={reload} />;
  if (route.page === 'host') return <rooms.HostScreen source={route.source} />;
  return <rooms.RoomScreen id={route.id} />;
}
