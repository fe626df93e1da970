BEGIN TRANSACTION;
CREATE TABLE entries (id INTEGER PRIMARY KEY, log TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "entries" VALUES(1,'audit','{"at":1798874896.7514024,"by":"the operator","deed":"Ann now has the role owner."}');
INSERT INTO "entries" VALUES(2,'audit','{"at":1798874896.83239,"by":"Ann","deed":"role bob builder"}');
INSERT INTO "entries" VALUES(3,'audit','{"at":1798874896.8343117,"by":"Ann","deed":"assign bob 1"}');
INSERT INTO "entries" VALUES(4,'audit','{"at":1798874896.838977,"by":"Bob","deed":"redit name The Old Quay"}');
INSERT INTO "entries" VALUES(5,'audit','{"at":1798874896.8784282,"by":"Ann","deed":"set cal gold 100"}');
INSERT INTO "entries" VALUES(6,'audit','{"at":1798874896.8820236,"by":"Ann","deed":"load obj 103"}');
INSERT INTO "entries" VALUES(7,'audit','{"at":1798874896.9024649,"by":"Ann","deed":"set dee gold 40"}');
INSERT INTO "entries" VALUES(8,'audit','{"at":1798874896.9068494,"by":"Ann","deed":"slay dee"}');
INSERT INTO "entries" VALUES(9,'audit','{"at":1798874897.3964057,"by":"the operator","deed":"Bob is now named Rob."}');
INSERT INTO "entries" VALUES(10,'audit','{"at":1798874897.9209962,"by":"the operator","deed":"Eve has been removed, with all that they carried."}');
INSERT INTO "entries" VALUES(11,'audit','{"at":1798874898.0349782,"by":"Ann","deed":"ban eve rudeness"}');
CREATE TABLE facts (key TEXT PRIMARY KEY, data TEXT NOT NULL);
INSERT INTO "facts" VALUES('benchmark','false');
INSERT INTO "facts" VALUES('world','{"path":"/var/lib/mudserv/world","dialect":"mudserv","marks":"lbz16RzoKPVtx8by91p52TcEVHdBWgcVl2ZH7wbKKRtm/9+EsAuvHDUfq8yI6vDnUMzIyDdmQaABz3Mw"}');
INSERT INTO "facts" VALUES('place','15');
INSERT INTO "facts" VALUES('last_id','32');
INSERT INTO "facts" VALUES('age','1900.793425884247');
CREATE TABLE items (
            id INTEGER PRIMARY KEY,
            held_by TEXT NOT NULL,
            holder INTEGER NOT NULL,
            place INTEGER NOT NULL,
            data TEXT NOT NULL
        );
INSERT INTO "items" VALUES(6,'player',5,0,'{"id":6,"held_by":"player","holder":5,"proto":100,"name":"a horn cup"}');
INSERT INTO "items" VALUES(8,'player',7,1,'{"id":8,"held_by":"player","holder":7,"proto":100,"name":"a horn cup"}');
INSERT INTO "items" VALUES(10,'player',9,2,'{"id":10,"held_by":"player","holder":9,"proto":100,"name":"a horn cup"}');
INSERT INTO "items" VALUES(12,'item',19,10,'{"id":12,"held_by":"item","holder":19,"proto":100,"name":"a horn cup"}');
INSERT INTO "items" VALUES(15,'player',9,5,'{"id":15,"held_by":"player","holder":9,"proto":103,"name":"a creel"}');
INSERT INTO "items" VALUES(16,'item',15,6,'{"id":16,"held_by":"item","holder":15,"proto":-1,"name":"1 coin","overrides":{"name":"1 coin","keywords":"coins coin gold money pile","presence":"A coin lies here.","kind":"money","coins":1,"weight":0.0}}');
INSERT INTO "items" VALUES(17,'item',15,7,'{"id":17,"held_by":"item","holder":15,"proto":-1,"name":"1 coin","overrides":{"name":"1 coin","keywords":"coins coin gold money pile","presence":"A coin lies here.","kind":"money","coins":1,"weight":0.0}}');
INSERT INTO "items" VALUES(18,'item',15,8,'{"id":18,"held_by":"item","holder":15,"proto":-1,"name":"5 coins","overrides":{"name":"5 coins","keywords":"coins coin gold money pile","presence":"A few coins lie here.","kind":"money","coins":5,"weight":0.0}}');
INSERT INTO "items" VALUES(19,'room',100,9,'{"id":19,"held_by":"room","holder":100,"proto":-1,"name":"the corpse of Dee","overrides":{"name":"the corpse of Dee","keywords":"grave-of-dee","presence":"","kind":"corpse","flags":["glowing","no_sacrifice","no_purge","fixed"],"level":1,"weight":100.0,"container":{"capacity":0}},"facets":{"remains":{"owner":"dee","overdue":true}}}');
INSERT INTO "items" VALUES(20,'item',19,11,'{"id":20,"held_by":"item","holder":19,"proto":-1,"name":"40 coins","overrides":{"name":"40 coins","keywords":"coins coin gold money pile","presence":"Coins lie heaped here.","kind":"money","coins":40,"weight":0.0}}');
INSERT INTO "items" VALUES(22,'player',21,12,'{"id":22,"held_by":"player","holder":21,"proto":100,"name":"a horn cup"}');
INSERT INTO "items" VALUES(24,'player',23,13,'{"id":24,"held_by":"player","holder":23,"proto":100,"name":"a horn cup"}');
CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "players" VALUES(5,'Ann','{"id":5,"name":"Ann","room":100,"timers":[["appetite","food",2698.1],["appetite","water",2698.1]],"facets":{"training":{"practices":4,"trains":1},"preferences":{},"terminal":{},"courtesy":{},"explored":{"blocks":{"2":1}},"journal":{},"last caller":{"name":"Bob"}},"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$Og2BlF1M8re6F2BheRzEpA$GDAMKbKvh1JiegJfrbCWfPiIgFhd1FhGEaHXl/hnCMk","role":"owner","class_name":"warrior","health":35,"mana":19,"moves":104,"base":{"strength":16,"dexterity":13,"intelligence":10,"wisdom":10,"constitution":15,"charisma":12,"health":35,"mana":19,"moves":104,"armor":1,"hitroll":2,"damroll":0,"saves":0},"created_at":1798874896.1667583}');
INSERT INTO "players" VALUES(7,'Rob','{"id":7,"name":"Rob","room":100,"timers":[["appetite","food",2698.8],["appetite","water",2698.8]],"facets":{"training":{"practices":4,"trains":1},"preferences":{},"terminal":{},"courtesy":{},"explored":{"blocks":{"2":1}},"journal":{},"bench":{"latest":{"room":[1,"room",100]}}},"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$hHCdlm5k+vGrhjm2U7WxMA$sGHCQpmCVddO3hRwxWxZu3GmM4fCTbC8HY/us5UU8/4","role":"builder","class_name":"warrior","health":35,"mana":19,"moves":104,"base":{"strength":16,"dexterity":13,"intelligence":10,"wisdom":10,"constitution":15,"charisma":12,"health":35,"mana":19,"moves":104,"armor":1,"hitroll":2,"damroll":0,"saves":0},"created_at":1798874896.2077813}');
INSERT INTO "players" VALUES(9,'Cal','{"id":9,"name":"Cal","room":100,"timers":[["appetite","food",2698.2],["appetite","water",2698.2]],"facets":{"training":{"practices":4,"trains":1},"preferences":{},"terminal":{},"courtesy":{"ignored":["bob","eve","@cedar"]},"explored":{"blocks":{"2":1}},"journal":{}},"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$BRErCpYV8YXy30Pl7KD1Qg$OTIwNqVhBw7SxdxJ5dlBhNbmOx8UjH601vnw2htFbC0","class_name":"warrior","health":35,"mana":19,"moves":104,"gold":93,"base":{"strength":16,"dexterity":13,"intelligence":10,"wisdom":10,"constitution":15,"charisma":12,"health":35,"mana":19,"moves":104,"armor":1,"hitroll":2,"damroll":0,"saves":0},"created_at":1798874896.23233}');
INSERT INTO "players" VALUES(11,'Dee','{"id":11,"name":"Dee","room":100,"timers":[["appetite","food",2699.3],["appetite","water",2699.3]],"facets":{"training":{"practices":4,"trains":1},"preferences":{},"terminal":{},"courtesy":{},"explored":{"blocks":{"2":1}},"journal":{},"last caller":{"name":"Ann"}},"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$JSUF9ho+akbONSCZFkftVQ$zvY2oNuPEF8qr02XMHpI6c6oJusKuZfQC3QwjJ27EQg","class_name":"warrior","health":11,"mana":19,"moves":104,"base":{"strength":16,"dexterity":13,"intelligence":10,"wisdom":10,"constitution":15,"charisma":12,"health":35,"mana":19,"moves":104,"armor":1,"hitroll":2,"damroll":0,"saves":0},"created_at":1798874896.2563353}');
INSERT INTO "players" VALUES(21,'Bob','{"id":21,"name":"Bob","room":100,"timers":[["appetite","food",2700.0],["appetite","water",2700.0]],"facets":{"training":{"practices":4,"trains":1},"preferences":{},"terminal":{},"courtesy":{},"explored":{"blocks":{"2":1}},"journal":{}},"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$AdcXHzgU5SF8NZ4eqB4I6Q$HG4Ymnwrak9p7LsW/7InmE78u/fOwtREJwXmkR+hGZ4","class_name":"warrior","health":35,"mana":19,"moves":104,"base":{"strength":16,"dexterity":13,"intelligence":10,"wisdom":10,"constitution":15,"charisma":12,"health":35,"mana":19,"moves":104,"armor":1,"hitroll":2,"damroll":0,"saves":0},"created_at":1798874898.0081806}');
INSERT INTO "players" VALUES(23,'Eve','{"id":23,"name":"Eve","room":100,"timers":[["appetite","food",2700.0],["appetite","water",2700.0]],"facets":{"training":{"practices":4,"trains":1},"preferences":{},"terminal":{},"courtesy":{},"explored":{"blocks":{"2":1}},"journal":{}},"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$2mZpKrDcLfMCARZ66ESJoQ$FvNXxDo4nn64f9eZw1Z9vBQNSmOzxBmcoMXO31lgXMg","class_name":"warrior","health":35,"mana":19,"moves":104,"base":{"strength":16,"dexterity":13,"intelligence":10,"wisdom":10,"constitution":15,"charisma":12,"health":35,"mana":19,"moves":104,"armor":1,"hitroll":2,"damroll":0,"saves":0},"created_at":1798874898.0315886}');
CREATE TABLE records (
            kind TEXT NOT NULL, key TEXT NOT NULL, data TEXT NOT NULL, UNIQUE (kind, key)
        );
INSERT INTO "records" VALUES('calendar','epoch','{"began_at":1798874896.122265}');
INSERT INTO "records" VALUES('edits','1','{"number":1,"author":"Bob","at":1798874896.8388157,"summary":"changed name of room 100","changes":[[[1,"room",100],{"name":"The Quay"},{"name":"The Old Quay"}]]}');
INSERT INTO "records" VALUES('edit_trails','zone 1','{"numbers":[1]}');
INSERT INTO "records" VALUES('edit_trails','room 100','{"numbers":[1]}');
INSERT INTO "records" VALUES('edit_trails','all','{"numbers":[1]}');
INSERT INTO "records" VALUES('mail','ann','{"waiting":[{"author":"Bob","subject":"From the second Bob.","text":"From the second Bob.","at":1798874898.0336902}],"collected":[{"author":"Bob","subject":"From the first Bob.","text":"From the first Bob.","at":1798874896.841085},{"author":"Eve","subject":"From Eve.","text":"From Eve.","at":1798874896.8465102}]}');
INSERT INTO "records" VALUES('boards','101','{"messages":[{"author":"Rob","subject":"Nets","text":"Mended.","at":1798874896.854596},{"author":"Eve (gone)","subject":"Farewell","text":"I sail.","at":1798874896.8584645}]}');
INSERT INTO "records" VALUES('report numbering','last','{"last":1}');
INSERT INTO "records" VALUES('reports','1','{"kind":"bug","author":"Bob","room":100,"text":"The tide is late.","at":1798874896.8624022}');
INSERT INTO "records" VALUES('mail','rob','{"waiting":[{"author":"Ann","subject":"For the first Bob.","text":"For the first Bob.","at":1798874896.8475785}]}');
INSERT INTO "records" VALUES('grants','rob','{"zones":[1]}');
INSERT INTO "records" VALUES('edit_trails','by rob','{"numbers":[1]}');
INSERT INTO "records" VALUES('bans','eve','{"reason":"rudeness","by":"Ann"}');
CREATE INDEX items_by_holder ON items (held_by, holder);
CREATE INDEX entries_by_log ON entries (log);
COMMIT;
PRAGMA user_version = 1;
