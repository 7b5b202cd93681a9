"""Results as pictures: plots, and drawings of graphs, grids and boards."""
