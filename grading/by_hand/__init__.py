"""Mark the orders and paths that students work by hand on a graph. ``check.py`` is the way in.

- Reading: ``hand_ins`` finds each author's ``scripts`` and ``tables``, whose answers are
  ``captions`` followed by ``vertices``.
- Judging: ``open_list`` works a search by one of the ``methods``, ``replay`` holds an order or a
  path against it, and ``judge`` words the finding. These four know nothing of typed text, and
  share no code with the searches in graph/.
- Scoring: ``marker`` marks a script on one of the ``exercises``.
"""
