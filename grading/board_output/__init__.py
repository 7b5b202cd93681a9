"""Mark someone's answer to a board.

printed.py reads what a program printed, answers.py judges it, and marker.py finds an author's file.
"""
