import { useWords } from '../preferences';
import { Waiting } from '../ui/page';
import { Crier } from './crier';
import { Lobby } from './lobby';
import { Playing } from './playing';
import { useStay } from './stay';
import { useLasting } from './time';

const GONE = 404;
/** How long the line may be down before that is shown: in a room, and on the way in. */
const BLINK_MS = 700;
const ARRIVAL_MS = 5000;

export function RoomScreen({ id }: { id: string }) {
  const words = useWords();
  const { stay, seen } = useStay(id);
  const { room, table, refusal, connected, round } = seen;
  const lost = useLasting(!connected, room ? BLINK_MS : ARRIVAL_MS);
  if (!room || !table || refusal?.status === GONE) {
    const problem = refusal?.message ?? (lost ? words.play.reconnecting : undefined);
    return <Waiting problem={problem} reload={() => stay.retry()} />;
  }
  const here = { stay, seen: { ...seen, room, table }, lost };
  return (
    <>
      {room.phase === 'lobby' ? <Lobby {...here} /> : <Playing key={round} {...here} />}
      <Crier {...here} />
    </>
  );
}
