-- A table's id is its channel's. `parent` is the forum of a post, else the channel itself.
-- `history` names the run of log entries that belongs to the document; a restore begins a new one.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    history INTEGER NOT NULL,
    document TEXT NOT NULL
);
CREATE INDEX tables_by_server ON tables (server, parent);

-- `subjects` lists the ids of the characters concerned, as ",3,7,".
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server INTEGER NOT NULL,
    history INTEGER NOT NULL,
    interaction INTEGER UNIQUE,
    user INTEGER,
    time INTEGER NOT NULL,
    mark TEXT NOT NULL,
    subjects TEXT NOT NULL,
    events TEXT NOT NULL
);
CREATE INDEX log_by_table ON log (table_id, history);

-- The document as it was before `interaction` changed it.
CREATE TABLE undo (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server INTEGER NOT NULL,
    interaction INTEGER NOT NULL,
    used_dice INTEGER NOT NULL,
    history INTEGER NOT NULL,
    document TEXT NOT NULL
);
CREATE INDEX undo_by_table ON undo (table_id);

-- `appointee` is a member or a role.
CREATE TABLE gms (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server INTEGER NOT NULL,
    appointee INTEGER NOT NULL,
    PRIMARY KEY (table_id, appointee)
) WITHOUT ROWID;

CREATE TABLE links (
    channel INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE
);
CREATE INDEX links_by_table ON links (table_id);

-- Channels the bot has lost. One that Discord reported deleted cannot come back.
CREATE TABLE departed (
    channel INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    since INTEGER NOT NULL,
    deleted INTEGER NOT NULL
);
