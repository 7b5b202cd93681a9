// A small graph as a map, with the open, closed and current vertices and the path marked.
// Vertex k is state k of the problem.

const ALL_COSTS_UP_TO = 40; // With more edges, only those of the current vertex show their cost.
const NARROWEST_MAP = 240;

function mapView(run, step, room) {
  const { problem } = run;
  const { map, states } = problem;
  const width = Math.max(room, NARROWEST_MAP);
  if (problem.placed?.width !== width) problem.placed = placedMap(problem, width);
  const { boxes, height, crowded } = problem.placed;
  const before = wayTo(run, step.node);
  const edges = map.edges.map(([from, to, cost]) => {
    const isNear = [from, to].some((vertex) => states[vertex] === step.node.state);
    const onWay = before.get(states[to]) === states[from] || (!map.directed && before.get(states[from]) === states[to]);
    const twoWay = map.directed && map.edges.some(([a, b]) => a === to && b === from);
    const label = !crowded && (map.edges.length <= ALL_COSTS_UP_TO || isNear) && shortNumber(cost);
    const edge = mapEdge(boxes[from], boxes[to], label, map.directed && (crowded ? 6 : 9), twoWay);
    edge.setAttribute("class", classes("edge", isNear && "near", onWay && "way"));
    edge.append(svg("title", {}, `${states[from].text} to ${states[to].text}: ${cost}`));
    return edge;
  });
  const wayLast = edges.toSorted((a, b) => a.classList.contains("way") - b.classList.contains("way"));
  const vertices = boxes.map((box, vertex) => mapVertex(run, step, vertex, box, crowded));
  const frame = { class: classes(crowded && "crowded"), width, height, role: "img", "aria-label": "The graph as a map" };
  return svg("svg", frame, wayLast, vertices);
}

// For each state on the way to this node, the state before it. At the goal, that is the solution.
function wayTo(run, node) {
  const way = [];
  for (let ancestor = node; ancestor; ancestor = ancestor.parent) way.unshift(ancestor);
  const nodes = node === run.solution.at(-1) ? run.solution : way;
  return new Map(nodes.slice(1).map((later, at) => [later.state, nodes[at].state]));
}

function mapEdge(from, to, label, arrow, twoWay) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const toBorder = (box) => Math.min(box.w / Math.abs(dx), box.h / Math.abs(dy));
  const [tail, tip] = [toBorder(from), length - toBorder(to) - 1];
  const shift = twoWay ? arrow / 2.5 : 0; // Each direction keeps to its own side.
  const at = (along, aside = 0) => [from.x + dx * along - dy * (aside + shift), from.y + dy * along + dx * (aside + shift)];
  const [x, y] = at((tail + tip - arrow / 2) / 2, twoWay ? 6 : 0);
  return svg(
    "g",
    {},
    svg("path", { d: `M${at(0)}L${at(arrow ? tip - arrow / 2 : length)}` }),
    arrow && svg("polygon", { points: `${at(tip)} ${at(tip - arrow, arrow / 2.2)} ${at(tip - arrow, -arrow / 2.2)}` }),
    label && svg("rect", { x: x - 3.3 * label.length - 1, y: y - 6, width: 6.6 * label.length + 2, height: 12, rx: 4 }),
    label && svg("text", { x, y: y + 3.5 }, label),
  );
}

function mapVertex(run, step, vertex, { x, y, w, h }, crowded) {
  const { map, states } = run.problem;
  const state = states[vertex];
  const waiting = step.lists?.open.find((node) => node.state === state);
  const isClosed = step.lists?.closed.includes(state);
  const status = state === step.node.state ? "current" : waiting ? "waiting" : isClosed ? "searched" : "unseen";
  const node = !crowded && (status === "current" ? step.node : waiting);
  const isNext = waiting && waiting === run.nextNode(step);
  const frame = (look, more) =>
    svg("rect", { class: look, x: -w - more, y: -h - more, width: 2 * (w + more), height: 2 * (h + more), rx: 7 + more });
  return svg(
    "g",
    { class: classes("vertex", status, isNext && "next"), transform: `translate(${x} ${y})`, "data-state": state.text },
    svg("title", {}, `${state.text}: ${status}`),
    map.goals.includes(vertex) && frame("goal", 3),
    vertex === map.start && svg("path", { class: "start", d: `M${-w - 3} 0l-9 -6v12z` }),
    frame("box", 0),
    svg("text", { class: "name", y: node ? -2 : 4 }, mapName(state)),
    node && svg("text", { class: "key", y: 10 }, keyText(run, node), node.too_high && svg("tspan", { class: "too-high" }, "▲")),
  );
}
