/** The words of rooms. */

import { defineWords } from '../../app/preferences';

export const en = {
  host: {
    clock: 'Clock',
    noClock: 'No clock',
    aids: 'Allow hints and analysis during the game',
    create: 'Create the room',
  },
  noServer: {
    title: 'A live room needs a server',
    why: 'This cubeline runs on your device alone, so it cannot keep players connected. You can still play with friends by link.',
    start: 'To start a server',
    how: 'On a computer with Python, download cubeline and run this in its folder:',
    next: 'In the page that opens, choose “Play with friends”. Phones on the same network join by scanning a code.',
  },
  times: (minutes: number, increment: number) =>
    increment ? `${minutes} min, +${increment} s a move` : `${minutes} min each`,
  aidsOn: 'Hints allowed',
  aidsOff: 'No hints',
  watchers: (n: number) => `${n} watching`,
  you: 'you',
  presence: {
    here: 'Connected',
    gone: 'Not connected',
    computer: 'A computer is playing this seat',
  },
  timeOf: (name: string) => `Time left for ${name}`,

  invite: {
    title: 'Invite your friends',
    menu: 'Invite someone to watch',
    how: 'They scan the code, or open the link.',
    sameNetwork: 'Their phones must be on the same network as this computer.',
    rejoin: 'A player who has lost their seat can ask for it back there.',
    link: 'Link to the room',
    code: 'QR code of the link',
    share: 'Share',
    address: 'If it won’t open, try another address',
    shut: 'Only this computer can open this link for now.',
    shutHow: 'To let in phones on the same network, stop cubeline and start it again with:',
    shutKept:
      'If you start it with ./run, put that in place of “cubeline”. This room will still be here.',
  },

  lobby: {
    join: 'Join the game',
    take: 'Take a seat',
    sit: 'Sit here',
    sitAt: (n: number) => `Sit here, as player ${n}`,
    stand: 'Just watch',
    open: 'Open seat',
    remove: (name: string) => `Free the seat of ${name}`,
    first: 'Moves first',
    missing: (n: number) => `Waiting for ${n} more ${n === 1 ? 'player' : 'players'}`,
    nobody: 'At least one seat needs a person',
    ready: 'Ready to start',
    full: 'Every seat is taken. You can watch once the game starts.',
  },

  connection: {
    lost: 'Reconnecting',
    safe: 'The game is safe. You will be back in a moment.',
    held: 'Your move will be sent when the connection is back.',
    sending: 'Sending your move…',
    back: 'Connected again.',
    offline: 'That was not sent, as there is no connection. Try again in a moment.',
    stranded:
      'There is still no connection. If the host’s address has changed, open their new link and ask for your seat back.',
    overtaken: 'Your move was not played: the game had changed before it arrived.',
  },

  play: {
    takeBack: 'Take back',
    untimed: 'The clock starts after the first move.',
    watching: 'You are watching',
    gone: (name: string) => `${name} is not connected.`,
    standIn: (name: string) => `Let a computer play for ${name}`,
    standsIn: (name: string) => `A computer is playing for ${name}.`,
    forYou: 'A computer is playing for you.',
    out: 'You are out of this game. A computer plays on in your seat.',
    late: 'Your time has run out. A computer plays on in your seat.',
    leave: 'Let a computer play for me',
    resume: 'Take my seat back',
    saved: 'Open it in my games',
    newTab: 'opens in a new tab',
  },

  propose: {
    draw: 'Offer a draw',
    aids: 'Ask to allow hints',
    'no-aids': 'Ask to stop hints',
  },
  asks: {
    'take-back': (name: string, plies: number) =>
      `${name} asks to take back the last ${plies === 1 ? 'move' : `${plies} moves`}.`,
    draw: (name: string) => `${name} offers a draw.`,
    rematch: (name: string) => `${name} would like a rematch.`,
    aids: (name: string) => `${name} asks to allow hints and analysis for everyone.`,
    'no-aids': (name: string) => `${name} asks to play on without hints or analysis.`,
  },
  asked: {
    'take-back': 'You asked to take back your move.',
    draw: 'You offered a draw.',
    rematch: 'You asked for a rematch.',
    aids: 'You asked to allow hints.',
    'no-aids': 'You asked to stop hints.',
  },
  wishes: {
    'take-back': 'the take-back',
    draw: 'the draw',
    rematch: 'the rematch',
    aids: 'hints',
    'no-aids': 'to stop hints',
  },
  answer: {
    waiting: (names: string) => `Waiting for ${names}.`,
    gone: (name: string) => `${name} (not connected)`,
    away: (name: string) => `${name} (away)`,
    inPerson: 'A computer can’t agree for someone.',
    newRoom: 'Make a new room',
    declined: (name: string, wish: string) => `${name} declined ${wish}.`,
    agree: 'Agree',
    decline: 'Decline',
    withdraw: 'Withdraw',
    wanted: 'Your answer?',
    toRoom: 'To the room',
  },

  claim: {
    offer: 'Were you playing? Ask for your seat back.',
    iAm: (name: string) => `I am ${name}`,
    asked: (name: string, code: number) =>
      `You asked for the seat of ${name}. Tell the host your code: ${code}.`,
    asks: (name: string, code: number) =>
      `Someone asks for the seat of ${name}. If it is really them, their screen shows ${code}.`,
    grant: 'Give the seat back',
    declined: 'The host did not give you the seat.',
    moved: 'Your seat was given to another device.',
    here: 'Take it back',
  },

  say: {
    sat: (name: string) => `${name} has taken a seat.`,
    back: (name: string) => `${name} is back.`,
    begun: 'The game has started.',
    aids: 'Hints and analysis are now allowed.',
    noAids: 'Hints and analysis are now off.',
  },
};

export type RoomWords = typeof en;

export const fr: RoomWords = {
  host: {
    clock: 'Pendule',
    noClock: 'Sans pendule',
    aids: 'Autoriser les indices et l’analyse pendant la partie',
    create: 'Créer le salon',
  },
  noServer: {
    title: 'Un salon en direct demande un serveur',
    why: 'Ce cubeline tourne seulement sur votre appareil, et ne peut donc pas relier des joueurs. Vous pouvez tout de même jouer entre amis par lien.',
    start: 'Pour lancer un serveur',
    how: 'Sur un ordinateur avec Python, téléchargez cubeline et lancez ceci dans son dossier :',
    next: 'Dans la page qui s’ouvre, choisissez « Jouer entre amis ». Les téléphones du même réseau rejoignent le salon en scannant un code.',
  },
  times: (minutes, increment) =>
    increment ? `${minutes} min, +${increment} s par coup` : `${minutes} min chacun`,
  aidsOn: 'Indices autorisés',
  aidsOff: 'Sans indices',
  watchers: (n) => `${n} ${n < 2 ? 'spectateur' : 'spectateurs'}`,
  you: 'vous',
  presence: {
    here: 'En ligne',
    gone: 'Hors ligne',
    computer: 'Un ordinateur joue à cette place',
  },
  timeOf: (name) => `Temps restant pour ${name}`,

  invite: {
    title: 'Invitez vos amis',
    menu: 'Inviter un spectateur',
    how: 'Ils scannent le code ou ouvrent le lien.',
    sameNetwork: 'Leur téléphone doit être sur le même réseau que cet ordinateur.',
    rejoin: 'Un joueur qui a perdu sa place peut y demander à la reprendre.',
    link: 'Lien du salon',
    code: 'Code QR du lien',
    share: 'Partager',
    address: 'S’il ne s’ouvre pas, essayez une autre adresse',
    shut: 'Pour l’instant, seul cet ordinateur peut ouvrir ce lien.',
    shutHow:
      'Pour accueillir les téléphones du même réseau, arrêtez cubeline et relancez-le ainsi :',
    shutKept:
      'Si vous le lancez par ./run, mettez cela à la place de « cubeline ». Ce salon sera toujours là.',
  },

  lobby: {
    join: 'Rejoindre la partie',
    take: 'Prendre place',
    sit: 'M’asseoir',
    sitAt: (n) => `M’asseoir à la place du joueur ${n}`,
    stand: 'Juste regarder',
    open: 'Place libre',
    remove: (name) => `Libérer la place de ${name}`,
    first: 'Commence',
    missing: (n) => `Il manque ${n} ${n < 2 ? 'joueur' : 'joueurs'}`,
    nobody: 'Il faut au moins une personne',
    ready: 'Tout est prêt',
    full: 'Toutes les places sont prises. Vous pourrez regarder la partie.',
  },

  connection: {
    lost: 'Reconnexion',
    safe: 'La partie est conservée. Vous la retrouvez dans un instant.',
    held: 'Votre coup partira au retour de la connexion.',
    sending: 'Envoi de votre coup…',
    back: 'La connexion est rétablie.',
    offline: 'Rien n’est parti, faute de connexion. Réessayez dans un instant.',
    stranded:
      'Toujours pas de connexion. Si l’adresse de l’hôte a changé, ouvrez son nouveau lien et redemandez votre place.',
    overtaken: 'Votre coup n’a pas été joué : la partie avait changé entre-temps.',
  },

  play: {
    takeBack: 'Reprendre',
    untimed: 'La pendule démarre après le premier coup.',
    watching: 'Vous regardez la partie',
    gone: (name) => `${name} est hors ligne.`,
    standIn: (name) => `Faire jouer un ordinateur pour ${name}`,
    standsIn: (name) => `Un ordinateur joue pour ${name}.`,
    forYou: 'Un ordinateur joue pour vous.',
    out: 'Cette partie est finie pour vous. Un ordinateur continue à votre place.',
    late: 'Votre temps est écoulé. Un ordinateur continue à votre place.',
    leave: 'Faire jouer un ordinateur pour moi',
    resume: 'Reprendre ma place',
    saved: 'L’ouvrir dans mes parties',
    newTab: 's’ouvre dans un nouvel onglet',
  },

  propose: {
    draw: 'Proposer la nulle',
    aids: 'Proposer d’autoriser les indices',
    'no-aids': 'Proposer d’arrêter les indices',
  },
  asks: {
    'take-back': (name, plies) =>
      `${name} demande à reprendre ${plies === 1 ? 'le dernier coup' : `les ${plies} derniers coups`}.`,
    draw: (name) => `${name} propose la nulle.`,
    rematch: (name) => `${name} propose une revanche.`,
    aids: (name) => `${name} propose d’autoriser les indices et l’analyse pour tous.`,
    'no-aids': (name) => `${name} propose de continuer sans indices ni analyse.`,
  },
  asked: {
    'take-back': 'Vous demandez à reprendre votre coup.',
    draw: 'Vous proposez la nulle.',
    rematch: 'Vous proposez une revanche.',
    aids: 'Vous proposez d’autoriser les indices.',
    'no-aids': 'Vous proposez d’arrêter les indices.',
  },
  wishes: {
    'take-back': 'la reprise du coup',
    draw: 'la nulle',
    rematch: 'la revanche',
    aids: 'les indices',
    'no-aids': 'd’arrêter les indices',
  },
  answer: {
    waiting: (names) => `On attend ${names}.`,
    gone: (name) => `${name} (hors ligne)`,
    away: (name) => `${name} (en pause)`,
    inPerson: 'Un ordinateur ne peut pas accepter à la place de quelqu’un.',
    newRoom: 'Créer un autre salon',
    declined: (name, wish) => `${name} a refusé ${wish}.`,
    agree: 'Accepter',
    decline: 'Refuser',
    withdraw: 'Retirer',
    toRoom: 'Au salon',
    wanted: 'Votre réponse ?',
  },

  claim: {
    offer: 'Vous étiez de la partie ? Redemandez votre place.',
    iAm: (name) => `Je suis ${name}`,
    asked: (name, code) =>
      `Vous demandez la place de ${name}. Donnez votre code à l’hôte : ${code}.`,
    asks: (name, code) =>
      `Quelqu’un demande la place de ${name}. Si c’est la bonne personne, son écran affiche ${code}.`,
    grant: 'Rendre la place',
    declined: 'L’hôte ne vous a pas donné la place.',
    moved: 'Votre place a été donnée à un autre appareil.',
    here: 'La reprendre',
  },

  say: {
    sat: (name) => `${name} a pris place.`,
    back: (name) => `${name} est de retour.`,
    begun: 'La partie a commencé.',
    aids: 'Les indices et l’analyse sont maintenant autorisés.',
    noAids: 'Les indices et l’analyse sont maintenant coupés.',
  },
};

export const useRoomWords = defineWords({ en, fr });
