// Dijkstra's algorithm, to try with: boardproof test search -- node inputs/search.js
function dijkstra(moves, start, goal) {
  const best = new Map([[start, { cost: 0, path: [start] }]]);
  const open = new Set([start]);
  while (open.size) {
    const here = [...open].reduce((a, b) => (best.get(b).cost < best.get(a).cost ? b : a));
    const { cost, path } = best.get(here);
    if (here === goal) return path;
    open.delete(here);
    for (const [there, step] of moves[here]) {
      if (cost + step < (best.get(there)?.cost ?? Infinity)) {
        best.set(there, { cost: cost + step, path: [...path, there] });
        open.add(there);
      }
    }
  }
  return null;
}

const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const [[n, m, start, goal], h, ...edges] = lines.map((line) => line.split(" ").map(Number));
const moves = Array.from({ length: n }, () => []);
for (const [from, to, cost] of edges) moves[from].push([to, cost]);
console.log(dijkstra(moves, start, goal)?.join(" ") ?? "no path");
