"""How much input is accepted. Each limit is far above real use, and past it refusal is quick."""

QUESTION_CHARACTERS = 1_000
STATEMENT_CHARACTERS = 2_000
DOCUMENT_CHARACTERS = 50_000_000
# For files that are read whole, after decompression. Dumps are streamed and have no limit.
FILE_BYTES = 256 * 2**20
LINE_BYTES = 64 * 2**20
JSON_DEPTH = 100
REQUEST_BYTES = 50 * 2**20
