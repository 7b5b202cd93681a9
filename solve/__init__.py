"""Our own solving: the public calls choose a method, run it and have its answer checked.

A search starts in search.py or flip.py. choices.py turns its arguments into runs, and run.py makes
each run of one of the instances/ and holds it against proofs/. board.py and exact.py call the
exact methods of models/. confirm.py is the certificate checker, which stands alone.
"""
