// A small graph as a map, with the open, closed and current vertices and the path marked.
// Vertex k is state k of the problem.

const SMALLEST_MAP = 0.8; // Below this scale the names are hard to read, so the map scrolls.

// report/maps/ has placed all parts so that none hides another, and scaling keeps that true.
function mapView(run, step, room) {
  const { map, states } = run.problem;
  const [size, middles, halves, roads] = map.layouts.find(([size]) => size[0] * SMALLEST_MAP <= room) ?? map.layouts.at(-1);
  const before = wayTo(run, step.node);
  const drawn = roads.map(([from, to, points, cost, costAt]) => {
    const isNear = [from, to].some((vertex) => states[vertex] === step.node.state);
    const onWay = before.get(states[to]) === states[from] || (!map.directed && before.get(states[from]) === states[to]);
    const look = classes(isNear && "near", onWay && "way");
    const title = svg("title", {}, `${states[from].text} to ${states[to].text}: ${cost || 1}`);
    const edge = svg("g", { class: `edge ${look}` }, mapEdge(points, map.directed), title);
    return { onWay, edge, cost: cost && mapCost(cost, costAt, look) };
  });
  const edges = drawn.toSorted((a, b) => a.onWay - b.onWay).map(({ edge }) => edge);
  const vertices = middles.map((middle, vertex) => mapVertex(run, step, vertex, middle, halves[vertex]));
  const scale = Math.max(SMALLEST_MAP, Math.min(1, room / size[0]));
  const frame = { viewBox: `0 0 ${size.join(" ")}`, width: size[0] * scale, height: size[1] * scale };
  const about = { class: classes("graph", map.crowded && "crowded"), role: "img", "aria-label": "The graph as a map" };
  return svg("svg", { ...frame, ...about }, edges, drawn.map(({ cost }) => cost), vertices);
}

// For each state on the way to this node, the state before it.
function wayTo(run, node) {
  const nodes = run.wayTo(node);
  return new Map(nodes.slice(1).map((later, at) => [later.state, nodes[at].state]));
}

function mapEdge(points, hasArrow) {
  const [[x1, y1], , [x, y]] = points.slice(-3);
  const back = hasArrow ? 9 / Math.hypot(x1 - x, y1 - y) : 0;
  const [dx, dy] = [(x1 - x) * back, (y1 - y) * back];
  const wing = (side) => [x + dx - side * dy, y + dy + side * dx];
  return [
    svg("path", { d: `M${points.slice(0, -1).join(" ")} ${x + dx / 2} ${y + dy / 2}` }),
    hasArrow && svg("polygon", { points: `${[x, y]} ${wing(0.45)} ${wing(-0.45)}` }),
  ];
}

function mapCost(cost, [x, y], look) {
  const half = 3.05 * cost.length + 2;
  const paper = svg("rect", { x: x - half, y: y - 6, width: 2 * half, height: 12, rx: 3 });
  return svg("g", { class: `cost ${look}` }, paper, svg("text", { x, y: y + 3.5 }, cost));
}

function mapVertex(run, step, vertex, [x, y], [w, h]) {
  const { map, states } = run.problem;
  const state = states[vertex];
  const waiting = step.lists?.open.find((node) => node.state === state);
  const isClosed = step.lists?.closed.includes(state);
  const status = state === step.node.state ? "current" : waiting ? "waiting" : isClosed ? "searched" : "unseen";
  const node = !map.crowded && (status === "current" ? step.node : waiting);
  const isNext = waiting && waiting === run.nextNode(step);
  const frame = (look, less) =>
    svg("rect", { class: look, x: less - w, y: less - h, width: 2 * (w - less), height: 2 * (h - less), rx: 7 - less });
  const key = node && keyText(run, node);
  const isWide = key && 6.1 * (key.length + node.too_high) > 2 * w - 6;
  const squeezed = isWide ? { textLength: 2 * w - 6, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "g",
    { class: classes("vertex", status, isNext && "next"), transform: `translate(${x} ${y})`, "data-state": state.text },
    svg("title", {}, `${state.text}: ${status}`),
    frame("box", 0),
    map.goals.includes(vertex) && frame("goal", 2.5),
    vertex === map.start && svg("path", { class: "start", d: `M${-w - 2} ${-h - 2}h11l-11 11z` }),
    svg("text", { class: "name", y: node ? -2 : 4 }, map.names[vertex]),
    node && svg("text", { class: "key", y: 9, ...squeezed }, key, node.too_high && svg("tspan", { class: "too-high" }, "▲")),
  );
}
