-- A fight's tracker. The row outlives a wiped table until its message has been closed, so it has no foreign key.
-- `channel` may be a thread; `place` is then the channel that says which table it plays at.
CREATE TABLE trackers (
    table_id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    place INTEGER NOT NULL,
    interaction INTEGER NOT NULL,
    newest_slot INTEGER NOT NULL,
    permissions INTEGER NOT NULL,
    message INTEGER NOT NULL,
    digest TEXT NOT NULL,
    pinned INTEGER,
    halted INTEGER NOT NULL
);

-- What a table is waiting for. Whom to ping is read from the table when the time comes, so no member id is here.
CREATE TABLE reminders (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server INTEGER NOT NULL,
    wait TEXT NOT NULL,
    channel INTEGER NOT NULL,
    place INTEGER NOT NULL,
    since INTEGER NOT NULL,
    sent INTEGER NOT NULL,
    PRIMARY KEY (table_id, wait)
) WITHOUT ROWID;

-- What keeps the bot's own messages from working, and whether a GM has heard of it.
CREATE TABLE troubles (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server INTEGER NOT NULL,
    trouble TEXT NOT NULL,
    told INTEGER NOT NULL,
    PRIMARY KEY (table_id, trouble)
) WITHOUT ROWID;
