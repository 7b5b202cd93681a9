"""Judge other people's answers by rule, and score them.

Every task shares authors/, which finds each author's files, findings.py and reports.py. The tasks
are flip/ and board/, a program's output, which start at folders.py, and by_hand/.
"""
