"""Every number at which marking changes its mind."""

# What is read at all.
MAX_LINES = 5_000_000
MAX_FILE_BYTES = 2 << 30
MAX_LINE_LENGTH = 10_000
MAX_LINES_WITHOUT_BOARD = 1000
MAX_WRAPPED_LINES = 20  # NumPy wraps one long array over several lines.
MAX_PRINTED_BYTES = 64 << 20  # What a board program printed.
ENCODING_SAMPLE_BYTES = 1 << 16

# The zips of one submission, taken together.
MAX_ZIP_ENTRIES = 100_000
MAX_UNPACKED_BYTES = 4 << 30
MAX_ZIP_NESTING = 3

# Dialects.
MAX_LABEL_FIELDS = 2  # A row and a column.
TITLE_LINES = 50  # Looked through for the board that a file starts on.
COLUMN_SAMPLE_LINES = 300
MOVED_F_PENALTY = 1.5  # Hardly anyone moves f from the front: one line is not evidence enough.
ROUNDING = 0.0051  # Fractions may be printed with two decimals.
G_DECIMALS = 3
F_DECIMALS = 9
MAX_DEPTHS = 256  # With more values than this, g is no depth.
PARENT_LOOKBACK = 16  # Levels of a DFS path that are tried for a parent within max_d.

# Rules.
STRAY_BOARDS = 2  # Unreachable boards beyond both this count and this share mean a wrong touch.
STRAY_SHARE = 0.05
REPEATED_SHARE = 0.5
COMPARED_LINES = 5000  # Held against a search that is only a guess at the author's.
SIMULATED_NODES = 100_000
PLATEAU_BOARDS = 50  # A real heuristic can give one value above 0 to fewer boards in a row.
LINES_PER_TOUCH = 10  # With this many lines for each token, an unused touch is worth a word.

# Messages.
QUOTED_LINES = 3
QUOTED_LENGTH = 600  # A 16 x 16 board with spaces.
KEPT_SPELLINGS = 10_000
NAMED_TOKENS = 8

# Up to this many faulty lines are slips, whose followers are not counted. More are a habit.
MOST_SLIPS = 10
# How many earlier lines are tried for a nearest legal board: in all, and at least for each line.
NEAR_WORK, NEAR_LINES = 100_000, 50

# Answers that were worked by hand.
MAX_ANSWER_BYTES = 8 << 20
MAX_MARKED_VERTICES = 1000
MAX_ANSWER_STEPS = 20_000
HEADER_LINES = 10  # Looked through for the header of a table.
TIE_WORK = 2_000_000  # Steps times vertices, in trying the ties for one path.
MISTAKE_STEPS = 300  # The same for a mistake, which only words the feedback.
LISTED_VERTICES = 20
