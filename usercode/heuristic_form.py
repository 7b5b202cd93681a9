from .heuristic import WrongForm as WrongForm  # TEMPORARY
