import { lastPlayed } from '../detour';
import { useWords } from '../preferences';
import { href } from '../routes';
import { Icon } from '../ui/icon';
import { useHelpWords } from './words';

/** The way back to the game or set-up that was left for these screens, or else to their list. */
export function BackLink({ list = true }: { list?: boolean }) {
  const words = useWords();
  const { rules, about } = useHelpWords();
  const from = lastPlayed();
  if (!from && !list) return null;
  const names: Record<string, string> = {
    new: rules.backToSetup,
    host: rules.backToSetup,
    edit: rules.backToPosition,
  };
  const name = names[from?.page ?? ''] ?? words.play.backToGame;
  return (
    <a class={from ? 'button back' : 'plain back'} href={from?.hash ?? href({ page: 'catalogue' })}>
      <Icon name="back" />
      {from ? name : about.catalogue}
    </a>
  );
}
