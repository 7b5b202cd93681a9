"""Judge other people's work.

``check`` reads answers and runs nothing. Its tasks are flip_files/ and board_output/, which start
at check.py, and by_hand/. They share authors/, findings.py and reports.py. ``test`` runs people's
code, and is solvers/.
"""
