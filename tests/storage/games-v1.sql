-- A database of format 1, as dumped. Every release must open it whole.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            revision TEXT NOT NULL,
            family TEXT NOT NULL,
            kind TEXT NOT NULL,
            mode TEXT NOT NULL,
            size TEXT NOT NULL,
            untouched INTEGER NOT NULL,
            ranked INTEGER NOT NULL,
            score INTEGER NOT NULL,
            turns INTEGER NOT NULL,
            best_tile INTEGER NOT NULL,
            won INTEGER NOT NULL,
            undos INTEGER NOT NULL,
            hints INTEGER NOT NULL,
            chosen_seed INTEGER,
            played REAL NOT NULL,
            snapshot TEXT NOT NULL
        );
INSERT INTO "games" VALUES(1,'e1157f0ed27f0627','b501ea51cbf688b7','regular','endgame','4x4',0,1,134,29,64,0,1,1,7,1.79816721433195948602e+09,'{"start":"2 . . .|. . . .|. . . .|. . 2 .","record_seed":7,"seed":7,"origin":["2 . . .|. . . .|. . . .|. . 2 .",0,0,null],"state":["2 8 4 2|1 8 16 2|64 4 . .|4 . . .",114,29,"020700"],"past":[["2 1 8 4|4 2 32 /2|2 . 2 .|. /2 . .",84,21,"020a87"],[". . . x2|2 . 8 2|4 . 32 .|2 2 2 2",86,22,"010743"],[". 4 x2 x2|. 2 8 2|. . 4 32|. . 4 4",94,23,"034142"],[". 4 16 4|. 2 8 32|2 . . 4|/2 . . .",102,24,"00088c"],["4 16 4 .|2 8 32 .|2 4 . 2|/2 . x2 .",102,25,"020b4e"],["2 . . .|4 16 . .|2 8 4 /2|1 4 64 2",102,26,"01008b"],[". . . 2|. x2 4 16|2 2 8 2|1 4 64 2",102,27,"030845"],["2 8 4 2|1 . 8 16|. . 64 4|x2 . . 2",114,28,"000f4c"]],"future":[["2 /2 . 2|1 . . .|64 16 4 .|4 4 16 4",134,30,"010381"]],"day":"","seed_chosen":true,"peak_score":134,"best_tile":64}');
CREATE TABLE moves (
            game INTEGER NOT NULL,
            page INTEGER NOT NULL,
            packed BLOB NOT NULL,
            PRIMARY KEY (game, page)
        );
INSERT INTO "moves" VALUES(1,0,X'020144014540034D00004600024500010B80030687000C88020947010A00030E89000E81020E8301028F030C00000E0002030001078203048200048D020A8701074303414200088C020B4E01008B030845000F4C020700');
CREATE TABLE places (name TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "places" VALUES('before autoplay',1);
INSERT INTO "places" VALUES('before practice',1);
INSERT INTO "places" VALUES('endgame 4x4',1);
INSERT INTO "places" VALUES('last',1);
CREATE INDEX best_scores ON games (mode, size, ranked, score);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
