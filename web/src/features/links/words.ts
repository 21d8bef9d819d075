/** The words for setting up a game by link, and for opening a link. */

import { defineWords } from '../../app/preferences';

const en = {
  trusted: 'Players are trusted: nothing proves who sent a link, or that they had no help.',
  invite: {
    how: 'Make a move, and send its link in any chat. Your friend opens it, moves, and sends one back.',
    theirName: 'Their name',
    noSeat: 'Choose “Me” for one of the seats.',
    live: 'Play live in a room instead',
  },
  paste: {
    offer: 'Were you sent a link?',
    how: 'Copy the link that a friend sent you, and paste it here. The rest of their message can come along.',
    field: 'The link',
    open: 'Open',
    refused: 'This link did not open',
    unchanged: 'Your games are as they were. If you have the whole link, paste it here.',
  },
  join: {
    someone: 'A friend',
    invites: (name: string) => `${name} sent you a game`,
    rematch: (name: string) => `${name} wants a rematch`,
    how: 'When it is your turn, make your move and send a link back.',
    seat: 'You play as',
    join: 'Join the game',
  },
  elsewhere: {
    title: 'Do you usually play in the installed app?',
    how: 'A link may open in the browser, which keeps games of its own. Copy it, open cubeline from your home screen, and choose “My games”, then “Paste a link”.',
    link: 'This link',
  },
  verdicts: {
    own: {
      title: 'This is your own link',
      means: (_: number) => 'It is for the other players to open. Here, it changes nothing.',
    },
    repeated: {
      title: 'You have this link’s moves already',
      means: (_: number) => 'It has nothing new, so your game is as it was.',
    },
    old: {
      title: 'This is an old link',
      means: (_: number) => 'Your game has gone further since, and is as it was.',
    },
    ahead: {
      title: 'Your turn was played elsewhere',
      means: (_: number) =>
        'This link goes on from your game, but with a turn of yours that was not played here. If you played it on another device or in another browser, catch up. If not, ask who did.',
    },
    conflict: {
      title: 'This link does not fit your game',
      means: (moves: number) =>
        `The two differ ${moves ? `after move ${moves}` : 'from the start'}, so your game is as it was. Someone may have played a turn twice, on two devices. Agree with your friends which one goes on.`,
    },
  },
  toGame: 'Open your game',
  look: 'Just look at it',
  catchUp: 'Catch up',
  keepApart: 'Keep as a separate game',
  yourCopy: 'Your game',
};

const fr: typeof en = {
  trusted:
    'On fait confiance aux joueurs : rien ne prouve qui a envoyé un lien, ni qu’il a joué sans aide.',
  invite: {
    how: 'Jouez un coup, puis envoyez son lien par message. Votre ami l’ouvre, joue et vous en renvoie un.',
    theirName: 'Son nom',
    noSeat: 'Choisissez « Moi » pour l’une des places.',
    live: 'Jouer plutôt en direct dans un salon',
  },
  paste: {
    offer: 'Vous avez reçu un lien ?',
    how: 'Copiez le lien qu’un ami vous a envoyé, et collez-le ici, même avec le reste de son message.',
    field: 'Le lien',
    open: 'Ouvrir',
    refused: 'Ce lien ne s’est pas ouvert',
    unchanged: 'Vos parties n’ont pas changé. Si vous avez le lien entier, collez-le ici.',
  },
  join: {
    someone: 'Un ami',
    invites: (name) => `${name} vous envoie une partie`,
    rematch: (name) => `${name} propose une revanche`,
    how: 'À votre tour, jouez votre coup et renvoyez un lien.',
    seat: 'Votre place',
    join: 'Rejoindre la partie',
  },
  elsewhere: {
    title: 'Vous jouez d’habitude dans l’application installée ?',
    how: 'Un lien peut s’ouvrir dans le navigateur, qui garde ses propres parties. Copiez-le, ouvrez cubeline depuis l’écran d’accueil, puis choisissez « Mes parties » et « Coller un lien ».',
    link: 'Ce lien',
  },
  verdicts: {
    own: {
      title: 'C’est votre propre lien',
      means: () => 'C’est aux autres joueurs de l’ouvrir. Ici, il ne change rien.',
    },
    repeated: {
      title: 'Vous avez déjà les coups de ce lien',
      means: () => 'Il n’apporte rien de nouveau : votre partie n’a pas changé.',
    },
    old: {
      title: 'Ce lien est ancien',
      means: () => 'Votre partie a avancé depuis, et il n’y change rien.',
    },
    ahead: {
      title: 'Votre tour a été joué ailleurs',
      means: () =>
        'Ce lien poursuit votre partie, mais avec un de vos tours qui n’a pas été joué ici. Si vous l’avez joué sur un autre appareil ou dans un autre navigateur, mettez la partie à jour. Sinon, demandez qui l’a fait.',
    },
    conflict: {
      title: 'Ce lien ne correspond pas à votre partie',
      means: (moves) =>
        `Les deux diffèrent ${moves ? `après le coup ${moves}` : 'dès le début'} : votre partie n’a donc pas changé. Quelqu’un a peut-être joué un tour deux fois, sur deux appareils. Décidez ensemble laquelle continue.`,
    },
  },
  toGame: 'Ouvrir votre partie',
  look: 'Seulement regarder',
  catchUp: 'Mettre à jour',
  keepApart: 'Garder comme partie à part',
  yourCopy: 'Votre partie',
};

export const useLinkWords = defineWords({ en, fr });
