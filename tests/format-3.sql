-- A project as format 3 stored it. Never edit this file.
BEGIN TRANSACTION;
CREATE TABLE changes (number INTEGER PRIMARY KEY, work INTEGER, stamp INTEGER NOT NULL DEFAULT (random()));
INSERT INTO "changes" VALUES(1,NULL,-5890281350773952133);
INSERT INTO "changes" VALUES(2,1,3279921366843218565);
INSERT INTO "changes" VALUES(3,2,-7836638261738960277);
INSERT INTO "changes" VALUES(4,1,-7084983256898823111);
INSERT INTO "changes" VALUES(5,2,8344672001290892698);
INSERT INTO "changes" VALUES(6,1,7499454202389522257);
INSERT INTO "changes" VALUES(7,1,-3890434187417540149);
INSERT INTO "changes" VALUES(8,1,-1679409660040384540);
INSERT INTO "changes" VALUES(9,1,-7131367693111375986);
INSERT INTO "changes" VALUES(10,1,2617866687341340023);
INSERT INTO "changes" VALUES(11,1,-8262700827589481074);
INSERT INTO "changes" VALUES(12,1,4466088844330731);
INSERT INTO "changes" VALUES(13,1,3396394392106766996);
INSERT INTO "changes" VALUES(14,1,-162026335959654939);
CREATE TABLE concepts (uri TEXT PRIMARY KEY, concept TEXT NOT NULL);
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300194498','["http://vocab.getty.edu/aat/300194498","baskets (containers)","aat","concept",["http://vocab.getty.edu/aat/300194507"],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300194507','["http://vocab.getty.edu/aat/300194507","containers by form","aat","guide",["http://vocab.getty.edu/aat/300197197"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300197197','["http://vocab.getty.edu/aat/300197197","containers (receptacles)","aat","concept",["http://vocab.getty.edu/aat/300045611"],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300045611','["http://vocab.getty.edu/aat/300045611","Containers (hierarchy name)","aat","guide",["http://vocab.getty.edu/aat/300264551"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300264551','["http://vocab.getty.edu/aat/300264551","Furnishings and Equipment (hierarchy name)","aat","guide",["http://vocab.getty.edu/aat/300264092"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300264092','["http://vocab.getty.edu/aat/300264092","Objects Facet","aat","guide",[],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300249525','["http://vocab.getty.edu/aat/300249525","animals","aat","concept",["http://vocab.getty.edu/aat/300249491"],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300249491','["http://vocab.getty.edu/aat/300249491","animals by form","aat","guide",["http://vocab.getty.edu/aat/300249395"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300249395','["http://vocab.getty.edu/aat/300249395","Animalia (kingdom)","aat","concept",["http://vocab.getty.edu/aat/300265677"],["Animal Kingdom","Metazoa","animals","kingdom Animalia"],"","",null,null,"",[],6,["","","","",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265677','["http://vocab.getty.edu/aat/300265677","Eukaryota (domain)","aat","concept",["http://vocab.getty.edu/aat/300390503"],["eukaryotes"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300390503','["http://vocab.getty.edu/aat/300390503","living organisms (entities)","aat","concept",["http://vocab.getty.edu/aat/300265673"],["organisms (living organisms)"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265673','["http://vocab.getty.edu/aat/300265673","Living Organisms (hierarchy name)","aat","guide",["http://vocab.getty.edu/aat/300264089"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300264089','["http://vocab.getty.edu/aat/300264089","Agents Facet","aat","guide",[],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://id.loc.gov/authorities/subjects/sh85038796','["http://id.loc.gov/authorities/subjects/sh85038796","Dogs","lcsh","concept",[],[],"","",null,null,"",[],1,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300250130','["http://vocab.getty.edu/aat/300250130","Canis familiaris (species)","aat","concept",["http://vocab.getty.edu/aat/300265707"],["dogs (species)"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265707','["http://vocab.getty.edu/aat/300265707","Mammalia (class)","aat","concept",["http://vocab.getty.edu/aat/300265720"],["mammals"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265720','["http://vocab.getty.edu/aat/300265720","Vertebrata (subphylum)","aat","concept",["http://vocab.getty.edu/aat/300266513"],["Craniata","craniates","vertebrates","vertebrate animals"],"","",null,null,"",[],6,["","","","",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300266513','["http://vocab.getty.edu/aat/300266513","Chordata (phylum)","aat","concept",["http://vocab.getty.edu/aat/300249395"],["chordates"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300162082','["http://vocab.getty.edu/aat/300162082","horses (equipment)","aat","concept",["http://vocab.getty.edu/aat/300024831"],["trestles (equipment)"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300024831','["http://vocab.getty.edu/aat/300024831","supporting equipment","aat","concept",["http://vocab.getty.edu/aat/300024659"],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300024659','["http://vocab.getty.edu/aat/300024659","equipment by process","aat","guide",["http://vocab.getty.edu/aat/300122241"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300122241','["http://vocab.getty.edu/aat/300122241","equipment","aat","concept",["http://vocab.getty.edu/aat/300022238"],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300022238','["http://vocab.getty.edu/aat/300022238","Tools and Equipment (hierarchy name)","aat","guide",["http://vocab.getty.edu/aat/300264551"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://id.loc.gov/authorities/subjects/sh85062160','["http://id.loc.gov/authorities/subjects/sh85062160","Horses","lcsh","concept",[],[],"","",null,null,"",[],1,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300250148','["http://vocab.getty.edu/aat/300250148","Equus caballus (species)","aat","concept",["http://vocab.getty.edu/aat/300265707"],["horses (species)"],"","",null,null,"",[],3,["",""],null,""]');
CREATE TABLE decisions (
            number INTEGER PRIMARY KEY, work TEXT NOT NULL REFERENCES works (key), action TEXT NOT NULL,
            subject TEXT NOT NULL, label TEXT NOT NULL, change TEXT NOT NULL, reviewer TEXT NOT NULL,
            at TEXT NOT NULL, seconds REAL, reason TEXT NOT NULL, token TEXT UNIQUE, batch TEXT NOT NULL DEFAULT '', trail TEXT NOT NULL DEFAULT '[]');
INSERT INTO "decisions" VALUES(1,'1','accept','371bfa3b0844','Canis familiaris (species)','{"status":"accepted"}','first','2027-01-04T18:53:41+00:00',2.5,'','t1','','[]');
INSERT INTO "decisions" VALUES(2,'1','reject','371bfa3b0844','Canis familiaris (species)','{"status":"rejected"}','second','2027-01-04T18:53:41+00:00',NULL,'',NULL,'','[]');
INSERT INTO "decisions" VALUES(3,'1','add','906b95148aa6','mill ponds','{"uri":null,"label":"mill ponds","vocabulary":"local","kind":"","role":"depicts","status":"accepted"}','second','2027-01-04T18:53:41+00:00',NULL,'',NULL,'','[]');
INSERT INTO "decisions" VALUES(4,'1','sentence','c3a767685fb2','Its wheel is still.','{"categories":["Interpret"]}','second','2027-01-04T18:53:41+00:00',NULL,'',NULL,'','[]');
INSERT INTO "decisions" VALUES(5,'1','note','work','Check the wheel.','{}','second','2027-01-04T18:53:41+00:00',NULL,'',NULL,'','[]');
INSERT INTO "decisions" VALUES(6,'1','approve','caption','A dog lies by a mill.','{"text":"A dog lies by a mill.","alt_text":"A dog by a mill.","language":"en","citations":["catalog.csv"]}','second','2027-01-04T18:53:41+00:00',NULL,'',NULL,'','[]');
INSERT INTO "decisions" VALUES(7,'1','approve translation','caption','Translation (de)','{"language":"de","text":"Ein Hund liegt an einer Mühle.","alt_text":"Ein Hund an einer Mühle.","of":"a1395751dcd3"}','second','2027-01-04T18:53:41+00:00',NULL,'',NULL,'','[]');
INSERT INTO "decisions" VALUES(8,'1','done','work','Done','{"on":true}','second','2027-01-04T18:53:41+00:00',NULL,'',NULL,'','[]');
CREATE TABLE doubts (
            work TEXT NOT NULL, term TEXT NOT NULL, label TEXT NOT NULL, status TEXT NOT NULL, reviewer TEXT NOT NULL,
            weight REAL NOT NULL, reasons TEXT NOT NULL, seconds REAL);
INSERT INTO "doubts" VALUES('1','371bfa3b0844','Canis familiaris (species)','rejected','second',5.476,'["reviewers disagree","reversed","the model gave it 99%"]',NULL);
CREATE TABLE gaze (
            sitting TEXT NOT NULL, number INTEGER NOT NULL, reviewer TEXT NOT NULL, since REAL NOT NULL,
            until REAL NOT NULL, content BLOB NOT NULL, UNIQUE (sitting, number));
INSERT INTO "gaze" VALUES('a',0,'first',1800000000000.0,1800000003000.0,X'789C8B8E8ED5898E36B43080024B03033D031DA51243A5D8D858006AEB0702');
CREATE TABLE items (
            number INTEGER PRIMARY KEY, work TEXT NOT NULL REFERENCES works (key), sentence TEXT NOT NULL,
            term TEXT NOT NULL, UNIQUE (work, sentence, term));
INSERT INTO "items" VALUES(1,'f','In figure 1 a horse drinks.','');
INSERT INTO "items" VALUES(2,'f','In figure 1 a horse drinks.','animals');
INSERT INTO "items" VALUES(3,'f','In figure 1 a horse drinks.','horse drinks');
INSERT INTO "items" VALUES(4,'f','The Ford','ford');
INSERT INTO "items" VALUES(5,'f','In figure 1 a horse drinks.','Equus caballus (species)');
CREATE TABLE labels (
            item INTEGER NOT NULL REFERENCES items, reviewer TEXT NOT NULL, purpose TEXT NOT NULL, labels TEXT NOT NULL,
            seconds REAL);
INSERT INTO "labels" VALUES(1,'first','study','["ImgContent"]',NULL);
CREATE TABLE listed (
            work INTEGER NOT NULL, key TEXT NOT NULL, concept TEXT NOT NULL, label TEXT NOT NULL,
            vocabulary TEXT NOT NULL, role TEXT NOT NULL, categories TEXT NOT NULL, score REAL NOT NULL,
            verdict TEXT NOT NULL, PRIMARY KEY (work, key)) WITHOUT ROWID;
INSERT INTO "listed" VALUES(1,'35f1070daead','fa76d99ad957','Baskets','local','about','',1.0,'cataloged');
INSERT INTO "listed" VALUES(1,'371bfa3b0844','371bfa3b0844','Canis familiaris (species)','aat','depicts','ImgContent',0.994,'rejected');
INSERT INTO "listed" VALUES(1,'60b0a6fb7b1a','60b0a6fb7b1a','animals','aat','depicts','ImgContent',0.625,'proposed');
INSERT INTO "listed" VALUES(1,'81c16d337a1b','81c16d337a1b','holiday','local','about','Interpret',0.468,'proposed');
INSERT INTO "listed" VALUES(1,'901fac08e3b4','901fac08e3b4','mill','local','depicts','ImgContent',0.995,'proposed');
INSERT INTO "listed" VALUES(1,'906b95148aa6','906b95148aa6','mill ponds','local','depicts','',1.0,'accepted');
INSERT INTO "listed" VALUES(2,'60b0a6fb7b1a','60b0a6fb7b1a','animals','aat','depicts','ImgContent',0.663,'proposed');
INSERT INTO "listed" VALUES(2,'6974a7f8d23e','6974a7f8d23e','horse drinks','local','depicts','ImgContent',0.863,'proposed');
INSERT INTO "listed" VALUES(2,'80d71cff2d67','80d71cff2d67','Equus caballus (species)','aat','depicts','ImgContent',0.983,'proposed');
INSERT INTO "listed" VALUES(2,'b2808c947ea0','b2808c947ea0','ford','local','depicts','ImgContent',0.869,'proposed');
CREATE TABLE matches (
            number INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL REFERENCES sources, name TEXT NOT NULL,
            work TEXT NOT NULL REFERENCES works (key), status TEXT NOT NULL, reason TEXT NOT NULL, offer TEXT NOT NULL,
            UNIQUE (source, name, work));
CREATE TABLE original_rows (
            original INTEGER NOT NULL REFERENCES originals ON DELETE CASCADE, number INTEGER NOT NULL, work TEXT,
            cells TEXT NOT NULL, UNIQUE (original, number));
INSERT INTO "original_rows" VALUES(1,1,NULL,'["id","title","image","description","subjects","tags","Shelf"]');
INSERT INTO "original_rows" VALUES(1,2,'1','["1","The Old Mill","https://example.org/1.jpg","A dog lies by a mill. Its wheel is still.","Baskets","dog; holiday","B 12"]');
CREATE TABLE originals (
            number INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL REFERENCES sources, name TEXT NOT NULL,
            kind TEXT NOT NULL, way TEXT NOT NULL, header_row INTEGER NOT NULL, header TEXT NOT NULL,
            content BLOB NOT NULL);
INSERT INTO "originals" VALUES(1,1,'catalog.csv','sheet',',',1,'["id","title","image","description","subjects","tags","Shelf"]',X'');
INSERT INTO "originals" VALUES(2,2,'book.xml','tei','',0,'[]',X'3C54454920786D6C6E733D22687474703A2F2F7777772E7465692D632E6F72672F6E732F312E30223E3C7465694865616465723E3C66696C65446573633E3C7469746C6553746D743E3C7469746C653E4D696C6C733C2F7469746C653E3C2F7469746C6553746D743E3C2F66696C65446573633E3C2F7465694865616465723E3C746578743E3C626F64793E3C6469763E3C66696775726520786D6C3A69643D2266223E3C677261706869632075726C3D2268747470733A2F2F6578616D706C652E6F72672F322E6A7067222F3E3C686561643E54686520466F72643C2F686561643E3C2F6669677572653E3C703E496E203C726566207461726765743D222366223E66696775726520313C2F7265663E206120686F727365206472696E6B732E3C2F703E3C2F6469763E3C2F626F64793E3C2F746578743E3C2F5445493E');
CREATE TABLE passages (
            work TEXT NOT NULL REFERENCES works (key), position INTEGER NOT NULL, key TEXT NOT NULL,
            kind TEXT NOT NULL, text TEXT NOT NULL, citation TEXT NOT NULL, refs TEXT NOT NULL,
            sentences TEXT NOT NULL, origin TEXT NOT NULL DEFAULT '', PRIMARY KEY (work, position));
INSERT INTO "passages" VALUES('f',0,'54ac594b180f','title','The Ford','Mills','[]','[[0,8,["ImgContent"]]]','');
INSERT INTO "passages" VALUES('f',1,'c9e9a69f9373','paragraph','In figure 1 a horse drinks.','Mills','[]','[[0,27,["ImgContent"]]]','');
INSERT INTO "passages" VALUES('1',0,'8179a159bc55','title','The Old Mill','catalog.csv','[]','[[0,12,["ImgContent"]]]','');
INSERT INTO "passages" VALUES('1',1,'244f8e04fe52','paragraph','A dog lies by a mill. Its wheel is still.','catalog.csv','[]','[[0,21,["ImgContent"]],[22,41,["Interpret"]]]','');
CREATE TABLE progress (
            number INTEGER PRIMARY KEY, key TEXT NOT NULL, source INTEGER NOT NULL, status TEXT NOT NULL,
            flags TEXT NOT NULL, words TEXT NOT NULL);
INSERT INTO "progress" VALUES(1,'1',1,'done','note clash','1 the old mill');
INSERT INTO "progress" VALUES(2,'f',2,'new','','f the ford');
CREATE TABLE prose (
            number INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL REFERENCES sources, text TEXT NOT NULL,
            citation TEXT NOT NULL);
INSERT INTO "prose" VALUES(1,2,'In figure 1 a horse drinks.','Mills');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('imported','["/catalogs/book.xml","/catalogs/catalog.csv"]');
INSERT INTO "settings" VALUES('headers','["cdd2d15f9306"]');
INSERT INTO "settings" VALUES('columns','{}');
INSERT INTO "settings" VALUES('base','"https://example.org/old/"');
INSERT INTO "settings" VALUES('proposed with','["starter"]');
INSERT INTO "settings" VALUES('translation','["de","Helsinki-NLP/opus-mt-en-de",""]');
INSERT INTO "settings" VALUES('translated into','["de"]');
INSERT INTO "settings" VALUES('rules','[["","","stillness"]]');
INSERT INTO "settings" VALUES('tag lists','{"holiday":false}');
INSERT INTO "settings" VALUES('search links','[["hound","dog",false]]');
CREATE TABLE sources (number INTEGER PRIMARY KEY, name TEXT NOT NULL, is_book INTEGER NOT NULL DEFAULT 0);
INSERT INTO "sources" VALUES(1,'catalog.csv',0);
INSERT INTO "sources" VALUES(2,'book.xml',1);
CREATE TABLE terms (
            work TEXT NOT NULL REFERENCES works (key), key TEXT NOT NULL, uri TEXT, label TEXT NOT NULL,
            vocabulary TEXT NOT NULL, role TEXT NOT NULL, kind TEXT NOT NULL, score REAL NOT NULL,
            status TEXT NOT NULL, reason TEXT NOT NULL, evidence TEXT NOT NULL, rivals TEXT NOT NULL,
            PRIMARY KEY (work, key)) WITHOUT ROWID;
INSERT INTO "terms" VALUES('1','35f1070daead',NULL,'Baskets','local','about','',1.0,'cataloged','','[]','["http://vocab.getty.edu/aat/300194498"]');
INSERT INTO "terms" VALUES('1','371bfa3b0844','http://vocab.getty.edu/aat/300250130','Canis familiaris (species)','aat','depicts','Being',0.994,'proposed','','[["244f8e04fe52",null,2,5,"dog",["ImgContent"]],[null,"tags",0,3,"dog",["ImgContent"]]]','["http://id.loc.gov/authorities/subjects/sh85038796"]');
INSERT INTO "terms" VALUES('1','60b0a6fb7b1a','http://vocab.getty.edu/aat/300249525','animals','aat','depicts','Being',0.625,'proposed','Suggested by “dog”','[["244f8e04fe52",null,2,5,"dog",["ImgContent"]]]','["http://vocab.getty.edu/aat/300249395"]');
INSERT INTO "terms" VALUES('1','81c16d337a1b',NULL,'holiday','local','about','Idea',0.468,'proposed','','[[null,"tags",5,12,"holiday",["Interpret"]]]','[]');
INSERT INTO "terms" VALUES('1','901fac08e3b4',NULL,'mill','local','depicts','Object',0.995,'proposed','','[["8179a159bc55",null,8,12,"Mill",["ImgContent"]],["244f8e04fe52",null,16,20,"mill",["ImgContent"]]]','[]');
INSERT INTO "terms" VALUES('f','60b0a6fb7b1a','http://vocab.getty.edu/aat/300249525','animals','aat','depicts','Being',0.663,'proposed','Suggested by “horse”','[["c9e9a69f9373",null,14,19,"horse",["ImgContent"]]]','["http://vocab.getty.edu/aat/300249395"]');
INSERT INTO "terms" VALUES('f','6974a7f8d23e',NULL,'horse drinks','local','depicts','Object',0.863,'proposed','','[["c9e9a69f9373",null,14,26,"horse drinks",["ImgContent"]]]','[]');
INSERT INTO "terms" VALUES('f','80d71cff2d67','http://vocab.getty.edu/aat/300250148','Equus caballus (species)','aat','depicts','Being',0.983,'proposed','','[["c9e9a69f9373",null,14,19,"horse",["ImgContent"]]]','["http://id.loc.gov/authorities/subjects/sh85062160","http://vocab.getty.edu/aat/300162082"]');
INSERT INTO "terms" VALUES('f','b2808c947ea0',NULL,'ford','local','depicts','Object',0.869,'proposed','','[["54ac594b180f",null,4,8,"Ford",["ImgContent"]]]','[]');
CREATE TABLE works (
            number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, source INTEGER NOT NULL REFERENCES sources,
            analysed TEXT, id TEXT NOT NULL, title TEXT NOT NULL, creator TEXT NOT NULL, date TEXT NOT NULL,
            medium TEXT NOT NULL, culture TEXT NOT NULL, subjects TEXT NOT NULL, images TEXT NOT NULL,
            original TEXT NOT NULL, headings TEXT NOT NULL DEFAULT '[]', tags TEXT NOT NULL DEFAULT '', UNIQUE (source, id));
INSERT INTO "works" VALUES(1,'1',1,'1a543e284cd4','1','The Old Mill','','','','','["Baskets"]','[["https://example.org/1.jpg","https://example.org/1.jpg",""]]','[["id","1"],["title","The Old Mill"],["image","https://example.org/1.jpg"],["description","A dog lies by a mill. Its wheel is still."],["subjects","Baskets"],["tags","dog; holiday"],["Shelf","B 12"]]','[]','dog; holiday');
INSERT INTO "works" VALUES(2,'f',2,'1a543e284cd4','f','The Ford','','','','','[]','[["https://example.org/2.jpg","https://example.org/2.jpg",""]]','[["figure","<figure xmlns=\"http://www.tei-c.org/ns/1.0\" xml:id=\"f\"><graphic url=\"https://example.org/2.jpg\"/><head>The Ford</head></figure>"]]','[]','');
CREATE INDEX works_by_id ON works (id);
CREATE INDEX works_by_title ON works (title);
CREATE INDEX decisions_by_work ON decisions (work);
CREATE TRIGGER no_update_of_decisions BEFORE UPDATE ON decisions
                BEGIN SELECT raise(ABORT, 'a decision is never changed'); END;
CREATE TRIGGER no_delete_of_decisions BEFORE DELETE ON decisions
                BEGIN SELECT raise(ABORT, 'a decision is never changed'); END;
CREATE INDEX matches_by_work ON matches (work);
CREATE INDEX matches_by_status ON matches (status);
CREATE INDEX decisions_by_batch ON decisions (batch) WHERE batch != '';
CREATE INDEX decisions_by_reviewer ON decisions (reviewer);
CREATE INDEX listed_by_concept ON listed (concept, verdict, label, vocabulary);
CREATE TRIGGER on_new_progress AFTER INSERT ON progress BEGIN INSERT INTO changes (work) VALUES (new.number); END;
CREATE TRIGGER on_new_images AFTER UPDATE OF images ON works WHEN new.images != old.images BEGIN INSERT INTO changes (work) VALUES (new.number); END;
CREATE TRIGGER on_new_concept AFTER UPDATE ON concepts BEGIN INSERT INTO changes (work) VALUES (NULL); END;
CREATE INDEX tagged ON works (key, tags) WHERE tags != '';
CREATE INDEX doubts_by_work ON doubts (work);
CREATE INDEX attaching ON decisions (action) WHERE action = 'attach';
CREATE INDEX original_rows_by_work ON original_rows (work, original);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('originals',2);
INSERT INTO "sqlite_sequence" VALUES('prose',1);
COMMIT;
PRAGMA application_id = 1280134738;
PRAGMA user_version = 3;
