"""What people see: terminal output, JSON, CSV, plots and the HTML page."""
