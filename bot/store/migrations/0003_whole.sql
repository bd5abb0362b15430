-- A table and each of its undo records is one document again. `joined` puts format 2's parts in their places.
UPDATE tables SET document = joined(id, document) WHERE instr(document, char(31));
UPDATE undo SET document = joined(table_id, document) WHERE instr(document, char(31));
DROP TABLE parts;

-- Format 2 could leave behind the log of a table that was wiped or restored over, and the row of a wiped one.
DELETE FROM log WHERE (table_id, history) IN (
    SELECT table_id, history FROM log EXCEPT SELECT id, history FROM tables EXCEPT SELECT table_id, history FROM undo
);
DELETE FROM tables WHERE history < 0 AND instr(document, '"characters":[]') AND id NOT IN (SELECT table_id FROM log)
    AND id NOT IN (SELECT table_id FROM gms UNION SELECT table_id FROM links);

-- Changes to the hidden alone are counted apart, so that they take nothing from the players' undo.
ALTER TABLE undo ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
UPDATE undo SET hidden = 1 WHERE (SELECT subjects FROM log WHERE interaction = undo.interaction) = '';
DROP INDEX undo_by_table;
CREATE INDEX undo_by_table ON undo (table_id, id, hidden);

-- The same three tables with rowids. Without, SQLite 3.40's integrity check sees a NULL in each of their rows.
ALTER TABLE gms RENAME TO old_gms;
CREATE TABLE gms (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server INTEGER NOT NULL,
    appointee INTEGER NOT NULL,
    PRIMARY KEY (table_id, appointee)
);
INSERT INTO gms SELECT * FROM old_gms;
DROP TABLE old_gms;

ALTER TABLE reminders RENAME TO old_reminders;
CREATE TABLE reminders (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server INTEGER NOT NULL,
    wait TEXT NOT NULL,
    channel INTEGER NOT NULL,
    place INTEGER NOT NULL,
    since INTEGER NOT NULL,
    sent INTEGER NOT NULL,
    PRIMARY KEY (table_id, wait)
);
INSERT INTO reminders SELECT * FROM old_reminders;
DROP TABLE old_reminders;

ALTER TABLE troubles RENAME TO old_troubles;
CREATE TABLE troubles (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server INTEGER NOT NULL,
    trouble TEXT NOT NULL,
    told INTEGER NOT NULL,
    PRIMARY KEY (table_id, trouble)
);
INSERT INTO troubles SELECT * FROM old_troubles;
DROP TABLE old_troubles;

ALTER TABLE trackers RENAME COLUMN newest_slot TO newest_entry;
