"""How much input is accepted. Each limit is far above real use, and past it refusal is quick."""

QUESTION_CHARACTERS = 1_000
QUESTION_LIST_LINES = 2_000_000
STATEMENT_CHARACTERS = 2_000
DOCUMENT_CHARACTERS = 50_000_000

# For files that are read whole, after decompression. Dumps are streamed and have no limit.
FILE_BYTES = 256 * 2**20
LINE_BYTES = 64 * 2**20
# In a row. A spreadsheet can end in a million empty ones.
BLANK_LINES = 1_100_000

JSON_DEPTH = 100
# Empty lists take thirty times their length in memory, so size alone is no bound.
JSON_VALUES = 10_000_000
# A parsed tag takes hundreds of bytes, and parsing time grows with the square of the depth.
MARKUP_TAGS = 2_000_000
MARKUP_DEPTH = 5_000

REQUEST_BYTES = 50 * 2**20
REQUEST_DOCUMENTS = 100_000
