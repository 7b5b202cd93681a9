"""Where the vertices, edges and costs of a small graph go when it is drawn."""
