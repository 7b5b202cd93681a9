"""Results as pages that need no server. Their templates and scripts are in page/.

graph/steps.py decides each step of a replay, solve/compare/recording.py keeps it, replay_data.py
packs it, and page/ only draws and words it. A solution is never cut, and first steps are dropped
until a page's replays fit in ``replay_data.PAGE_BYTES``.
"""
