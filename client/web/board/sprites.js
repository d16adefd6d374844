// Every creature and thing, seen from above and facing up, as SVG paths from -50 to 50. A paint is
// a colour, a CSS variable, or "" for the tint that the painter gives.

/** @typedef {{paint: string, path: string, width: number, sides: number[]}} Layer */

/**
 * Without a width, the path is filled.
 * @type {(paint: string, path: string, width?: number) => Layer}
 */
const one = (paint, path, width = 0) => ({ paint, path, width, sides: [1] });
/**
 * The same, with its mirror image.
 * @type {typeof one}
 */
const two = (paint, path, width = 0) => ({ ...one(paint, path, width), sides: [1, -1] });
/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}` + [2, -2].map(way => `a${across} ${down} 0 1 0 ${way * across} 0`).join("");
/** @type {(x: number, y: number, size: number) => Layer[]} */
const eyes = (x, y, size) => [
  two("#fff", oval(x, y, size)),
  two(DARK, `M${x} ${y - 1}v.1`, size * 1.2),
];
/** @type {(paint: string, ...marks: Layer[]) => Layer[]} */
const token = (paint, ...marks) => [one(paint, oval(0, 0, 44)), ...marks];

const DARK = "#26211f",
  PINK = "#ee9aa6";
const COIL = "M0-18C0-4 27-8 27 6S-27 10-27 25-4 38 8 36",
  WRIGGLE = "M2-33C20-14-16-6-9 11S16 24 4 38";
const MOUSE = [
  one("#d9808e", "M0 28q14 8 2 19", 5),
  one("", "M0-44C12-36 23-8 23 10 23 40-23 40-23 10-23-8-12-36 0-44"),
  two("", oval(19, -14, 13)),
  two(PINK, "M20-14v.1", 14),
  two(DARK, "M6-28v.1", 7),
  one(PINK, "M0-44v.1", 9),
];

/** @type {Record<string, Layer[]>} */
export const SPRITES = {
  snake: [
    one("#e2453b", "M0-38v-6l-4-4m4 4 4-4", 3),
    one("#1c5a30", "M8 36q12-2 22 4", 11),
    one("#1c5a30", COIL, 20),
    one("#4cb860", "M8 36q12-2 22 4", 7),
    one("#4cb860", COIL, 16),
    one("#e8f2a0", "M12-5v.1M27 6v.1M10 14v.1M-10 16v.1M-27 25v.1M-12 37v.1", 6),
    one("#4cb860", "M0-41C11-41 18-28 17-20 15-8-15-8-17-20-18-28-11-41 0-41"),
    ...eyes(9, -26, 6),
  ],
  scorpion: [
    two("#c46a1b", "M10-8l17-1 9 7M11 0l17 4 7 9M10 8l14 8 4 10", 4),
    two("#e0802a", "M8-14l17-6 3-8", 7),
    two("#f59a38", "M28-22C14-26 15-42 23-48L28-35 35-47C43-38 40-25 28-22"),
    one(
      "#f59a38",
      oval(0, 22, 8) + oval(-2, 33, 7) + oval(-11, 41, 7) + oval(-22, 40, 6) + oval(-29, 32, 7),
    ),
    one("#c2322a", "M-35 29Q-36 16-24 14-28 22-23 28z"),
    one("#f59a38", oval(0, -4, 14, 23)),
    one("#b45c14", "M-11-4q11 5 22 0M-10 5q10 5 20 0", 2.5),
    ...eyes(6, -18, 4.5),
  ],
  bug: [
    two("--ink", "M18-8l13-8 3-7M22 7l15 1M18 20l12 9 1 7M5-30q3-9 10-11", 3.5),
    one("#3a3236", oval(0, -21, 15, 13)),
    one("#e5483d", oval(0, 9, 25, 27)),
    one(DARK, "M0-17V35", 2.5),
    two(DARK, "M11-3v.1M15 12v.1M8 25v.1", 9),
    ...eyes(7, -26, 4),
  ],
  ant: [
    two("--ink", "M4-6l14-6 7-10M4-1l17 1 10 6M4 3l15 10 6 16M5-29l8-7-1-9", 3.5),
    one("#a9663a", oval(0, 25, 13, 17) + oval(0, -1, 7, 11) + oval(0, -21, 12, 11)),
    one("#d9a066", "M-9 21q9 4 18 0M-8 30q8 4 16 0", 2.5),
    ...eyes(6, -24, 4),
  ],
  worm: [
    one("#a8506e", WRIGGLE, 20),
    one("#f5a0b8", WRIGGLE, 16),
    one("#cf6f90", "M-3-16l11 8M-15 0l13 4M-11 20l11-8M2 29l13-3", 2.5),
    ...eyes(5, -31, 4.5),
  ],
  rock: [
    one("#868c8a", "M-42 14l9-36 27-17 33 10 16 32-10 31-50 5z"),
    one("#a9afab", "M-33-22l27-17 33 10-6 27-36 8z"),
    one("#0003", "M21-2l22 5M-15 6l-2 32", 3),
  ],
  grave: [one("--muted", "M-20-20l40 40m0-40-40 40", 10)],
  arrow: [one("", "M-17 9 0-9l17 18", 11)],
  meal: [one("", oval(0, 0, 34)), one("--panel", "M-15 7 0-9l15 16", 10)],
  brick: [
    one("--brick", "M-48-48h96v96h-96z"),
    one("#0003", "M-46-16h92M-46 16h92M0-46v30M-22-16v32M24-16v32M0 16v30", 4),
  ],
  fruit: [
    one("#7a5230", "M0-22q0-14-6-21", 7),
    one("#e5483d", "M0-24C30-42 48-12 38 16 30 42 10 46 0 40-10 46-30 42-38 16-48-12-30-42 0-24"),
    one("#58b957", "M2-30Q8-50 30-44 24-26 2-30"),
    one("#fff9", "M-26 0q0-12 9-15", 7),
  ],
  life: token("#d99a06", one("#fff", "M0 26C-44-2-18-36 0-13 18-36 44-2 0 26")),
  fast: token("#0e9aa7", one("#fff", "M-21-18-3 0l-18 18M5-18 23 0 5 18", 10)),
  slow: token("#3b6fd4", one("#fff", "M-18-25h36L-18 25h36z", 8)),
  unstoppable: token("#c42f8c", two("#fff", "M11-23V6M11 23v.1", 11)),
  jet: token("#7f56d9", one("#fff", "M9-34-22 6h18l-5 28L22-8H4z")),
  plant: [one("#3f8f3c", "M0 30V0", 6), two("#63b552", "M0 8C0-16 16-26 34-22 34-2 20 10 0 8")],
  mouse: MOUSE,
  wary: [...MOUSE, one("#fff", "M0 0v22", 10)],
  shy: [...MOUSE, one("#fff", "M-13 6h26M-11 22h22", 8), ...eyes(8, -28, 7)],
  fox: [
    one("", "M-3 12C-16 26-8 46 18 49 22 34 16 20 5 12z"),
    one("#fff", "M2 44l3-7 6 1 7-5q3 8 0 16-10-1-16-5z"),
    one("", oval(0, 2, 14, 20)),
    two("", "M5-14 27-2 23-27z"),
    two(DARK, "M21-6 27-2 26-11z"),
    one("", "M0-48C6-38 22-33 24-23 20-6-20-6-24-23-22-33-6-38 0-48"),
    two("#fff", "M2-45C8-37 22-33 24-23Q8-26 2-45"),
    two(DARK, "M7-24v.1M0-46v.1", 6.5),
  ],
};
