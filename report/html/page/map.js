// A small graph as a map, with the open, closed and current vertices and the path marked.
// Vertex k is state k of the problem.

const SMALLEST_MAP = 0.8; // Below this scale the names are hard to read, so the map scrolls.

// A replay's step on the map.
function mapView(run, step, room) {
  const way = run.wayTo(step.node).map((node) => node.state);
  const lookOf = (state) => {
    const waiting = step.lists?.open.find((node) => node.state === state);
    const isClosed = step.lists?.closed.includes(state);
    const status = state === step.node.state ? "current" : waiting ? "waiting" : isClosed ? "searched" : "unseen";
    const node = !run.problem.map.crowded && (status === "current" ? step.node : waiting);
    return { status, isNext: waiting && waiting === run.nextNode(step), key: node && keyText(run, node), isTooHigh: node && node.too_high };
  };
  return drawnMap(run.problem, way, lookOf, room);
}

// The map, with a `way` of states marked. `lookOf` gives a state's status, and the key under its name.
// report/maps/ has placed all parts so that none hides another, and scaling keeps that true.
function drawnMap({ map, states }, way, lookOf, room) {
  const [size, middles, halves, roads] = map.layouts.find(([size]) => size[0] * SMALLEST_MAP <= room) ?? map.layouts.at(-1);
  const goes = (from, to) => way.some((state, at) => state === states[from] && way[at + 1] === states[to]);
  const drawn = roads.map(([[from, to], points, cost, costAt]) => {
    const isNear = [from, to].some((vertex) => states[vertex] === way.at(-1));
    const onWay = goes(from, to) || (!map.directed && goes(to, from));
    const look = classes(isNear && "near", onWay && "way");
    const title = svg("title", {}, `${states[from].text} to ${states[to].text}: ${cost || 1}`);
    const edge = svg("g", { class: `edge ${look}` }, mapEdge(points, map.directed), title);
    return { onWay, edge, cost: cost && mapCost(cost, costAt, look) };
  });
  const edges = drawn.toSorted((a, b) => a.onWay - b.onWay).map(({ edge }) => edge);
  const vertices = middles.map((middle, vertex) => mapVertex(map, vertex, states[vertex], lookOf(states[vertex]), middle, halves[vertex]));
  const scale = Math.max(SMALLEST_MAP, Math.min(1, room / size[0]));
  const frame = { viewBox: `0 0 ${size.join(" ")}`, width: size[0] * scale, height: size[1] * scale };
  const about = { class: classes("graph", map.crowded && "crowded"), role: "img", "aria-label": "The graph as a map" };
  return svg("svg", { ...frame, ...about }, edges, drawn.map(({ cost }) => cost), vertices);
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

function mapVertex(map, vertex, state, { status, isNext, key, isTooHigh }, [x, y], [w, h]) {
  const frame = (look, less) =>
    svg("rect", { class: look, x: less - w, y: less - h, width: 2 * (w - less), height: 2 * (h - less), rx: 7 - less });
  const isWide = key && 6.1 * (key.length + Boolean(isTooHigh)) > 2 * w - 6;
  const squeezed = isWide ? { textLength: 2 * w - 6, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "g",
    { class: classes("vertex", status, isNext && "next"), transform: `translate(${x} ${y})`, "data-state": state.text },
    svg("title", {}, `${state.text}: ${status}`),
    frame("box", 0),
    map.goals.includes(vertex) && frame("goal", 2.5),
    vertex === map.start && svg("path", { class: "start", d: `M${-w - 2} ${-h - 2}h11l-11 11z` }),
    svg("text", { class: "name", y: key ? -2 : 4 }, map.names[vertex]),
    key && svg("text", { class: "key", y: 9, ...squeezed }, key, isTooHigh && svg("tspan", { class: "too-high" }, "▲")),
  );
}
