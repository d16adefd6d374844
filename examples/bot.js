// A bot for Hunt, Snake and Safari: it takes the free step that ends nearest to food.
//
//     terrarium-sim snake --bot 'exec:node examples/bot.js' --bot random --games 20

const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
const DIETS = { snake: ["bug", "worm"], scorpion: ["bug", "ant"] };

function choose({ game, entities, snakes, hunters, prompt, you, legal, width, height, info }) {
  const cellsOf = (kinds) => entities.filter((e) => kinds.includes(e.kind)).map((e) => [e.x, e.y]);
  const blocked = cellsOf(["brick"]);
  let x, y, food;
  if (game === "hunt") {
    const me = entities.find((e) => e.id === prompt.id);
    [x, y] = [me.x, me.y];
    food = cellsOf(DIETS[me.kind]);
  } else if (game === "life") {
    [x, y] = hunters[you].body[0];
    food = entities.filter((e) => e.kind === "animal" && !e.hidden).map((e) => [e.x, e.y]);
  } else {
    [x, y] = snakes[you].body[0];
    food = cellsOf(["fruit"]);
    blocked.push(...snakes.flatMap((snake) => snake.body));
  }

  function cost(way) {
    const toX = (x + STEPS[way][0] + width) % width;
    const toY = (y + STEPS[way][1] + height) % height;
    const distance = ([cellX, cellY]) => Math.abs(cellX - toX) + Math.abs(cellY - toY);
    const wrapped = toX !== x + STEPS[way][0] || toY !== y + STEPS[way][1];
    const crashes =
      (wrapped && info.wrap === false) || blocked.some((cell) => distance(cell) === 0);
    return (crashes ? width + height : 0) + Math.min(width + height, ...food.map(distance));
  }

  return legal.reduce((best, way) => (cost(way) < cost(best) ? way : best));
}

require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const state = JSON.parse(line);
    // With --final-state, the last one needs no answer.
    if (!state.result) console.log(choose(state));
  });
