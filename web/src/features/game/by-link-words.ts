/** The words of a game that is played by link. */

import { defineWords } from '../../app/preferences';

const en = {
  send: {
    title: 'Now send the link',
    means: (name: string) => `${name} can play once they have it.`,
    undo: 'Until you send it, you can undo.',
    to: (name: string) => `Send to ${name}`,
    result: 'Send the result',
    untold: 'The others won’t know the result until you send it.',
    again: 'Send again',
    message: (game: string, name: string) => `${game}: ${name} to move`,
    ended: (game: string) => `${game}: the game is over`,
  },
  copy: {
    title: 'Send this link',
    done: 'The link is copied. Paste it into a message.',
    how: 'Copy the link, and paste it into a message.',
    everyone: 'In a group chat, everyone can follow the game.',
    label: 'Link to this move',
    instead: 'A friend who has their own cubeline can still paste it there, under “My games”.',
  },
  wait: 'Open their link when it comes. You can close this page meanwhile.',
  resigned: 'You have resigned. Open the others’ links to follow the game.',
  draw: {
    offer: 'Offer a draw',
    offered: (names: readonly string[]) =>
      `${new Intl.ListFormat('en-GB').format(names)} ${names.length > 1 ? 'offer' : 'offers'} a draw.`,
    decline: 'To decline, just move.',
    accept: 'Accept',
    agree: 'Agree',
    offering: 'You offer a draw with your move.',
    withdraw: 'Withdraw',
  },
  onYourTurn: 'You can resign or offer a draw on your turn.',
};

const fr: typeof en = {
  send: {
    title: 'Envoyez le lien',
    means: (name) => `${name} pourra jouer en le recevant.`,
    undo: 'Avant l’envoi, vous pouvez annuler.',
    to: (name) => `Envoyer à ${name}`,
    result: 'Envoyer le résultat',
    untold: 'Les autres ne verront le résultat que si vous l’envoyez.',
    again: 'Renvoyer',
    message: (game, name) => `${game} : à ${name} de jouer`,
    ended: (game) => `${game} : la partie est finie`,
  },
  copy: {
    title: 'Envoyez ce lien',
    done: 'Le lien est copié. Collez-le dans un message.',
    how: 'Copiez le lien, puis collez-le dans un message.',
    everyone: 'Dans une discussion de groupe, tout le monde peut suivre la partie.',
    label: 'Lien vers ce coup',
    instead: 'Un ami qui a son propre cubeline peut tout de même l’y coller, dans « Mes parties ».',
  },
  wait: 'Ouvrez son lien quand il arrive. D’ici là, vous pouvez fermer cette page.',
  resigned: 'Vous avez abandonné. Ouvrez les liens des autres pour suivre la partie.',
  draw: {
    offer: 'Proposer la nulle',
    offered: (names) =>
      `${new Intl.ListFormat('fr').format(names)} ${names.length > 1 ? 'proposent' : 'propose'} la nulle.`,
    decline: 'Pour refuser, jouez.',
    accept: 'Accepter',
    agree: 'D’accord',
    offering: 'Vous proposez la nulle avec votre coup.',
    withdraw: 'Retirer',
  },
  onYourTurn: 'Vous pourrez abandonner ou proposer la nulle à votre tour.',
};

export const useByLinkWords = defineWords({ en, fr });
