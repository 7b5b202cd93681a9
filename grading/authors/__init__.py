"""Find each author's files in folders, zips and downloads, whatever the task is.

submissions.py  the way in: one ``Submission`` for each author
downloads.py    the names that Moodle and Canvas give to files
files.py        files on disk and in zips, and the limits on them
"""
