/** The rules pages and the assistant, fetched only when wanted so that a first game stays light. */
import type { ComponentProps } from 'preact';
import type { AskPanel } from './help';
import { reload, useScript } from './lazy';
import { useWords } from './preferences';
import type { HelpRoute } from './routes';
import { Button } from './ui/button';
import { Dialog } from './ui/dialog';
import { Icon } from './ui/icon';
import { Waiting } from './ui/page';

const useHelp = () => useScript(() => import('./help'));

export function HelpScreen({ route }: { route: HelpRoute }) {
  const { value: help, problem } = useHelp();
  if (!help) return <Waiting problem={problem} reload={reload} />;
  if (route.page === 'rules') return <help.RulesScreen game={route.game} rule={route.rule} />;
  if (route.page === 'about') return <help.AboutScreen name={route.name} />;
  return route.page === 'catalogue' ? <help.CatalogueScreen /> : <help.HistoryScreen />;
}

/** The toolbar's button that opens and closes `Ask`. */
export function AskButton({ open, onToggle }: { open: boolean; onToggle: () => void }) {
  const { play } = useWords();
  return (
    <button type="button" class="button quiet" aria-expanded={open} onClick={onToggle}>
      <Icon name="ask" />
      {play.ask}
    </button>
  );
}

export function Ask(props: ComponentProps<typeof AskPanel>) {
  const words = useWords();
  const { value: help, problem } = useHelp();
  if (!problem) return help && <help.AskPanel {...props} />;
  return (
    <Dialog title={words.play.ask} onClose={props.onClose}>
      <p class="problem">{problem}</p>
      <Button onClick={reload}>{words.retry}</Button>
    </Dialog>
  );
}
