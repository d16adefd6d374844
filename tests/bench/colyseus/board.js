// What the room and its players both know about Hunt with the default options.

export const SIDE = 12;
export const [SNAKE, SCORPION, BUG, ANT, WORM] = [0, 1, 2, 3, 4];
export const STEPS = [[0, -1], [1, 0], [0, 1], [-1, 0]];
export const [PLAYING, WON, LOST] = [0, 1, 2];

// Numbers, which are the cheapest message types on Colyseus's wire.
export const [MOVE, VOTE, REFUSED] = [0, 1, 2];

export const isPredator = (kind) => kind <= SCORPION;

export const eats = (predator, prey) =>
  isPredator(predator) && (prey === BUG || prey === (predator === SNAKE ? WORM : ANT));

export const pick = (items) => items[Math.floor(Math.random() * items.length)];
