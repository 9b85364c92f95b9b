BEGIN TRANSACTION;
CREATE TABLE batches (
            run INTEGER NOT NULL REFERENCES runs,
            first INTEGER NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            guesses INTEGER NOT NULL,
            strategies TEXT NOT NULL,
            cpu_seconds REAL NOT NULL,
            seconds REAL NOT NULL,
            engine TEXT NOT NULL,
            results BLOB NOT NULL,
            PRIMARY KEY (run, first)
        );
INSERT INTO "batches" VALUES(1,0,30,26,21,'{"single-cell": 363, "constraints": 101, "probability": 3, "first-click": 30, "look-ahead": 10, "end-game": 1, "book": 10}',9.5074555000000060545e-02,0.0989630699996269,'0.1.0+3b3f7251fd',X'789C8B36D431D031D48191B8A001365E2C0062520B6F');
INSERT INTO "batches" VALUES(2,0,1,1,0,'{"first-click": 1}',0.0,0.0,'0.1.0',X'789C8B368C050001D300EA');
CREATE TABLE played (
            run INTEGER NOT NULL REFERENCES runs,
            number INTEGER NOT NULL,
            result TEXT NOT NULL,
            board TEXT NOT NULL,
            picture TEXT,
            moves BLOB NOT NULL,
            PRIMARY KEY (run, number)
        );
INSERT INTO "played" VALUES(2,1,'won','5×4 with 1 mine',NULL,X'789C1D8E410E83300C04BF62F99C227AE511FD00E210050316A95DC56E2B84F87B939E6735B3E3894FFD100E27C6E4AC8203EA8B040326CAD97018C73EF4D314B050B43F7FA86F2C2BB0C12EFA1538C80344992142D222541AF28D20F34E99C91C9A0C5CA1B9EB1462B57535B2BEC96A6489D9E80A685EA2D37AD4CAC2C5FC9632A7BD9D5159782649F5EABDEBAFE907A79E3EC7');
CREATE TABLE runs (
            run INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            started TEXT NOT NULL,
            version TEXT NOT NULL,
            series TEXT NOT NULL,
            planned INTEGER,
            batch_size INTEGER NOT NULL
        );
INSERT INTO "runs" VALUES(1,'bench','2026-12-25T11:12:22+00:00','0.1.0','{"game": "minesweeper", "level": "beginner", "first_click": "safe", "effort": "normal", "player": "solver", "seed": 1000}',30,1234);
INSERT INTO "runs" VALUES(2,'play','2026-12-25T11:12:24+00:00','0.1.0','{"game": "minesweeper", "level": null, "first_click": null, "effort": "normal", "player": null, "seed": null}',1,1);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',2);
COMMIT;
PRAGMA user_version = 1;
