"""Compare many runs. grading/compare.py is the way in, to searches.py or board_methods.py.

rows.py sums up the runs, workers.py shares them out, and recording.py keeps steps for a replay.
"""
