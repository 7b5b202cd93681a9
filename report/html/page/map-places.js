// Fits the places of graph/problems/network_map.py to the screen, as boxes that do not overlap.

const MAP = { margin: 16, longestName: 14, crowdedFrom: 28, longestEdge: 150, rounds: 200 };

function mapName(state) {
  return state.text.length > MAP.longestName ? `${state.text.slice(0, MAP.longestName - 1)}…` : state.text;
}

// Gives { boxes, width, height, crowded }. A box has its middle, and half its width and height.
function placedMap({ map, states }, width) {
  const crowded = map.places.length >= MAP.crowdedFrom; // Then a box has a name and no f.
  const upright = width < 420 && map.places.length > 8;
  const boxes = map.places.map(([x, y], vertex) => {
    const letters = mapName(states[vertex]).length;
    const size = crowded ? { w: 5 + 3.2 * letters, h: 8 } : { w: Math.max(21, 5 + 3.4 * letters), h: 14 };
    return { x: upright ? y : x, y: upright ? x : y, ...size };
  });
  const height = stretch(boxes, width, crowded);
  for (let round = 0; round < MAP.rounds; round++) {
    pushApart(boxes, crowded ? 9 : 24);
    for (const box of boxes) keepInside(box, width, height);
  }
  return { boxes, width, height, crowded };
}

// Spreads the boxes over the width, and over as much height as they need. Gives that height.
function stretch(boxes, width, crowded) {
  const [across, down] = ["x", "y"].map((axis) => Math.max(0.001, ...boxes.map((box) => box[axis])));
  const side = MAP.margin + Math.max(...boxes.map((box) => box.w));
  const used = Math.min(width - 2 * side, MAP.longestEdge * boxes.length);
  const room = crowded ? 30 : 44;
  const area = boxes.reduce((sum, { w, h }) => sum + (2 * w + room) * (2 * h + room), 0);
  const tall = Math.max(Math.min(130, (2 * used * down) / across), (1.25 * area) / width - 60);
  for (const box of boxes) {
    box.x = (width - used) / 2 + (box.x / across) * used;
    box.y = 2 * MAP.margin + (box.y / down) * tall;
  }
  return tall + 4 * MAP.margin;
}

// Two boxes that are too near move apart, along the line between them.
function pushApart(boxes, gap) {
  boxes.forEach((one, at) => {
    for (const other of boxes.slice(at + 1)) {
      const [dx, dy] = [other.x - one.x || 0.1, other.y - one.y || 0.1];
      const nearness = Math.max(Math.abs(dx) / (one.w + other.w + gap), Math.abs(dy) / (one.h + other.h + gap));
      if (nearness >= 1) continue;
      const push = (6 * (1 - nearness)) / Math.hypot(dx, dy);
      Object.assign(one, { x: one.x - dx * push, y: one.y - dy * push });
      Object.assign(other, { x: other.x + dx * push, y: other.y + dy * push });
    }
  });
}

function keepInside(box, width, height) {
  box.x = Math.max(box.w + MAP.margin, Math.min(box.x, width - box.w - 6));
  box.y = Math.max(box.h + 6, Math.min(box.y, height - box.h - 6));
}
