-- Format 1. Every row belongs to one source, so that a build can replace that source alone.

CREATE TABLE sources (
    source INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    version TEXT NOT NULL,   -- changes whenever the input does
    files TEXT NOT NULL,     -- JSON list of file names
    counts TEXT NOT NULL     -- JSON object: relation -> rows
);

CREATE TABLE senses (
    id TEXT NOT NULL,        -- a WordNet synset name
    pos TEXT NOT NULL,
    field TEXT NOT NULL,
    gloss TEXT NOT NULL,
    examples TEXT NOT NULL,  -- separated by |
    lemmas TEXT NOT NULL,    -- separated by |
    links TEXT NOT NULL,     -- separated by |: a kind of link, then sense ids, spaced
    source INTEGER NOT NULL,
    PRIMARY KEY (id, source)
) WITHOUT ROWID;

CREATE TABLE names (
    term TEXT NOT NULL,      -- a key, as text.forms.normalize makes it
    sense TEXT NOT NULL,
    rank INTEGER NOT NULL,   -- 0 for the term's commonest sense in that part of speech
    count INTEGER NOT NULL,  -- uses in WordNet's tagged text
    source INTEGER NOT NULL,
    PRIMARY KEY (term, sense, source)
) WITHOUT ROWID;

CREATE TABLE irregular (
    form TEXT NOT NULL,
    pos TEXT NOT NULL,
    base TEXT NOT NULL,
    source INTEGER NOT NULL,
    PRIMARY KEY (form, pos, base, source)
) WITHOUT ROWID;

CREATE INDEX irregular_by_base ON irregular (base);

-- All that one source says about one term or sense. A row per statement would take twice the
-- disk and three times as long to write.
CREATE TABLE evidence (
    source INTEGER NOT NULL,
    about TEXT NOT NULL,     -- a term's key, or a sense id
    lines TEXT NOT NULL,     -- a line for each kg.evidence.Evidence, its fields separated by tabs
    UNIQUE (source, about)
);
