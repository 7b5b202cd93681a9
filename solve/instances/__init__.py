"""What `search` can be given. Each kind brings its own heuristics and its exact model."""
