// Reads what report/html/packing.py wrote.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// A board's rows of numbers arrive as one text each.
function boardOf(data) {
  return { ...data, values: data.values.split(" "), weights: data.weights.split(" ") };
}

// { g: [0, 1], h: [3, 2] } becomes [{ g: 0, h: 3 }, { g: 1, h: 2 }].
function rowsOf(columns) {
  const keys = Object.keys(columns);
  const row = (_, at) => Object.fromEntries(keys.map((key) => [key, columns[key][at]]));
  return keys.length ? columns[keys[0]].map(row) : [];
}
