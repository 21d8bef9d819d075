/** Play by link: setting a game up, and opening a link. The game's own screen is in `game`. */

import { href, type LinkRoute } from '../../app/routes';
import { InviteScreen } from './invite';
import { OpenScreen, PasteScreen } from './open';
import './links.css';

export default function LinksScreen({ route }: { route: LinkRoute }) {
  if (route.page === 'invite') return <InviteScreen source={route.source} />;
  return route.page === 'link' ? <OpenScreen text={href(route)} /> : <PasteScreen />;
}
