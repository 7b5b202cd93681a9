"""What people see: text/ for the terminal, html/ pages, figures/, and exports/ for other programs.

views.py gives each public result its text and pictures, and maps/ lays out small graphs.
"""
