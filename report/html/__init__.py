"""Results as pages that need no server. Their templates and scripts are in page/."""
