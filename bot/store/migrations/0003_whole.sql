-- A table and each of its undo records is one document again. `joined` puts format 2's parts in their places.
UPDATE tables SET document = joined(id, document) WHERE instr(document, char(31));
UPDATE undo SET document = joined(table_id, document) WHERE instr(document, char(31));
DROP TABLE parts;

-- Format 2 could leave behind the log of a table that was wiped or restored over, and the row of a wiped one.
DELETE FROM log WHERE (table_id, history) IN (
    SELECT table_id, history FROM log EXCEPT SELECT id, history FROM tables EXCEPT SELECT table_id, history FROM undo
);
DELETE FROM tables WHERE history < 0 AND instr(document, '"characters":[]') AND id NOT IN (SELECT table_id FROM log);

-- Changes to the hidden alone are counted apart, so that they take nothing from the players' undo.
ALTER TABLE undo ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
UPDATE undo SET hidden = 1 WHERE (SELECT subjects FROM log WHERE interaction = undo.interaction) = '';
DROP INDEX undo_by_table;
CREATE INDEX undo_by_table ON undo (table_id, id, hidden);
