"""Loading and calling people's own Python, and checking what it gives back."""
