// Tells the reader when a table or a plot is wider than the screen.

const cues = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    target.classList.toggle("overflows", target.scrollWidth > target.clientWidth + 1);
  }
});
for (const region of document.querySelectorAll(".scroll")) cues.observe(region);
