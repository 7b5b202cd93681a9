// The address keeps what is on show, as in #puzzle=3&run=2&beside=1&step=14.

// Null for any other address, such as that of a section.
function readAddress(hash = location.hash) {
  const given = new URLSearchParams(hash.slice(1));
  const entries = [...given].filter(([, value]) => /^\d+$/.test(value));
  return entries.length ? Object.fromEntries(entries.map(([key, value]) => [key, Number(value)])) : null;
}

function writeAddress(place) {
  const hash = `#${new URLSearchParams(place)}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}
