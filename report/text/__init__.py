"""Results as words and tables, for the terminal and for the pages."""
