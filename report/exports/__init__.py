"""Results as files for other programs: spreadsheets, graders and trace viewers."""
