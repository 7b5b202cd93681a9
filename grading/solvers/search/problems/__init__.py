"""Running a search of graphs on any problem that ``boardproof search`` takes."""
