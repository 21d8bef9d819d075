/** What the page says of this device, where it has no server. */

import { defineWords } from '../app/preferences';

const megabytes = (bytes: number, language: string) =>
  (bytes / 1e6).toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

const en = {
  downloading: 'Downloading cubeline, only this once',
  soFar: (loaded: number, total: number) =>
    `${megabytes(loaded, 'en')} of ${megabytes(total, 'en')} MB`,
  unsupported: 'This browser is too old to run cubeline. Update it, or try another.',
  unstored:
    'This browser does not let cubeline store anything. You can play, but your games will be gone when you leave this page.',
  outdated: 'A new version came out before this one had been downloaded. Your games are kept.',
  reload: 'Reload',
  update: 'A new version of cubeline is ready. Your games stay as they are.',
  updateNow: 'Update',
  otherTabs: 'First close cubeline’s other tabs, since a game may be going on there.',
  title: 'On this device',
  preparing: 'cubeline is still downloading what it needs to work without a network.',
  offline: 'cubeline is ready to work without a network.',
  notOffline:
    'cubeline is not ready to work without a network. The connection may have dropped, or the browser may be full or in private mode.',
  insecure:
    'This address is plain HTTP, so cubeline can’t be installed from it, and needs the network to open. An HTTPS address has neither limit.',
  install: 'Install',
  installHow: 'To install it, choose “Add to Home Screen” in the browser’s menu, or under Share.',
  notPersistent:
    'Your games are only in this browser, which has not promised to keep them: it may clear them if the device runs short of space, or if you stay away for long. Export them from “My games” now and then.',
};

const fr: typeof en = {
  downloading: 'Téléchargement de cubeline, une seule fois',
  soFar: (loaded, total) => `${megabytes(loaded, 'fr')} sur ${megabytes(total, 'fr')} Mo`,
  unsupported: 'Ce navigateur est trop ancien pour cubeline. Mettez-le à jour, ou changez-en.',
  unstored:
    'Ce navigateur ne laisse cubeline rien enregistrer. Vous pouvez jouer, mais vos parties disparaîtront quand vous quitterez cette page.',
  outdated:
    'Une nouvelle version est sortie avant la fin du téléchargement. Vos parties sont gardées.',
  reload: 'Recharger',
  update: 'Une nouvelle version de cubeline est prête. Vos parties restent telles quelles.',
  updateNow: 'Mettre à jour',
  otherTabs: 'Fermez d’abord les autres onglets de cubeline : une partie y est peut-être en cours.',
  title: 'Sur cet appareil',
  preparing: 'cubeline télécharge encore ce qu’il lui faut pour fonctionner sans réseau.',
  offline: 'cubeline est prêt à fonctionner sans réseau.',
  notOffline:
    'cubeline n’est pas prêt à fonctionner sans réseau. La connexion a peut-être été coupée, ou le navigateur est plein ou en mode privé.',
  insecure:
    'Cette adresse est en simple HTTP : cubeline ne peut pas y être installé, et il lui faut le réseau pour s’ouvrir. Une adresse en HTTPS n’a pas ces limites.',
  install: 'Installer',
  installHow:
    'Pour l’installer, choisissez « Sur l’écran d’accueil » dans le menu du navigateur, ou sous Partager.',
  notPersistent:
    'Vos parties ne sont que dans ce navigateur, qui n’a pas promis de les garder : il peut les effacer si l’appareil manque de place, ou après une longue absence. Exportez-les de temps en temps depuis « Mes parties ».',
};

export const useLocalWords = defineWords({ en, fr });
