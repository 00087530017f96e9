"""The cues of German."""

import re

from .cues import WORK, Cues, any_of

_MADE = (
    "erbaut|gebaut|errichtet|gegründet|vollendet|fertiggestellt|geweiht|eröffnet|gemalt|geschaffen|entstand|entstanden"
)
_TIME = r"\d{3,4}|Jahrhunderts?"

CUES = Cues(
    by="von",
    showing="mit",
    function_words=frozenset(
        """aber als am an auch auf aus bei bis das dass dem den der des die diese dieser durch ein eine einem einen
        einer eines er es etwa fur gibt hat hatte ihr ihre im in ist mit nach nicht noch nur oder sein seine seit sich
        sie sind so sowie uber um und unter vom von vor war waren werden wie wird wurde wurden zu zum zur
        zwischen""".split()
    ),
    article="der|die|das|des|dem|den|diese[mnrs]?",
    nouns={
        "building": r"\w*(?:kirche|kapelle|kloster|tempel|palast|schloss|turm|brücke|gebäude)|dom|münster|kathedrale|"
        "basilika|abtei|moschee|synagoge|burg|festung|tor|haus|rathaus|villa|theater|museum|denkmal|bauwerk|bau|anlage",
        "place": "stadt|hauptstadt|gemeinde|dorf|ort|region|land|insel|tal|gebirge|berg|wald|fluss|see|wüste|"
        "park|garten|platz",
        "picture": r"\w*(?:gemälde|bildnis|zeichnung)|bild|porträt|radierung|kupferstich|holzschnitt|fotografie|"
        "aquarell|fresko|miniatur|tafel|blatt|szene|komposition|darstellung",
        "object": r"\w*(?:figur|gefäß)|objekt|stück|statue|skulptur|plastik|büste|relief|vase|schale|kelch|krug|ring|"
        "maske|schwert|teppich|handschrift",
    },
    aspects={
        "what": any_of(
            r"(?:ist|war|bildet) (?:[\w.]+ ){0,4}(?:eine?[rs]?|der|die|das)|gilt als",
            r"(?:Hauptstadt|Sitz|Zentrum|Teil) (?:des|der|von|eines|einer)",
        ),
        "where": any_of(
            r"liegt|gelegen|befindet sich|erstreckt sich|grenzt|mündet|entspringt|steht (?:am|an|auf|im|in)",
            r"(?:nord|süd)?(?:nördlich|südlich|östlich|westlich)|am (?:\w+ )?(?:Ufer|Rand|Fuß)",
            r"an der (?:Mündung|Grenze)",
        ),
        "when": any_of(
            rf"(?:{_TIME})\b[^;]{{0,70}}\b(?:{_MADE}|erwähnt)|(?:{_MADE}|stammt)\b[^;]{{0,40}}\b(?:{_TIME})"
        ),
        "who": any_of(
            rf"(?:von|unter|durch) (?-i:[A-Z])[^;]{{0,60}}\b(?:{_MADE}|entworfen)",
            r"Architekt(?:en)?|Baumeisters?|im Auftrag|nach (?:Plänen|Entwürfen)|schuf|malte|entwarf",
        ),
        "looks": any_of(
            r"zeigt|zeigen|dargestellt|abgebildet|zu sehen|trägt|hält|sitzt|(?:Vorder|Hinter)grund|links|rechts",
            r"verziert|geschmückt|besteht aus|umgeben|flankiert|bekrönt",
            r"\w*fassaden?|Kuppeln?|Säulen|Bögen|\w*schiffige?",
        ),
        "size": any_of(
            r"\d\S* (?:Millionen )?Einwohnern?|(?:Fläche|Höhe|Länge) von",
            r"misst|(?:m|km|Meter|Kilometer) (?:hoch|lang|breit)",
        ),
        "making": any_of(r"aus \w*(?:stein|holz|marmor|bronze|ziegeln?)|Öl auf|Technik|Stil|Pinsel\w*|Lasur(?:en)?"),
        "name": any_of(r"benannt|genannt|Name\b[^;]{0,40}\b(?:leitet|stammt|bedeutet|geht)"),
        "fame": any_of(
            r"\w*(?:größ|ältes|bedeutends|wichtigs|bekanntes|höchs|längs|tiefs|reichs)te[nrs]?",
            r"(?:bekannt|berühmt) (?:für|ist|durch)|Wahrzeichen|Meisterwerk|Hauptwerk|Welt\w*erbes?",
        ),
    },
    unended=re.compile(
        r"(?<![\w°.,-])(?:\d\d?|[IVX]+|\w|St|Hl|hl|Dr|Prof|Nr|Abb|Taf|Bd|Jh|Mio|Mrd|ca|bzw|vgl|sog|geb|gest|ehem|"
        r"lat|griech|engl|frz|ital|inkl|evtl|ggf|rd|Chr|\w\.\w)$"
    ),
    connective=re.compile(
        r"^(?:Aber|Und|Doch) (?=d[eia][ersmn] )| (?:jedoch|allerdings|zudem|außerdem|hingegen|dagegen|ebenfalls)(?= \w)"
    ),
    leaning=any_of(
        r"^(?:So|Dann|Hier\w*|Später|Auch|Weiter\w*|Ein(?:e|en)? (?:weiter|ander)\w+|Andere|Beide|Ferner|Zudem)",
        r"^(?:Außerdem|Jedoch|Allerdings|Dennoch|Man|Ebenso|Ebenfalls|Hinzu|Zuvor|Anschließend|Schließlich|Denn)",
        r"^(?:Da(?:bei|für|von|vor|zu|mit|nach|neben|gegen|durch|her|mals|r[aiuü]\w+)|Des(?:halb|wegen| Weiteren))",
        r"^(?:Das (?:ist|war)|Seitdem|Seither|Deren|Dessen|Gleichzeitig|Zugleich|Aber|Doch|Oder|Und)",
        r"dies(?:e[mnrs]?)?|solche[mnrs]?|letztere[mnrs]?|(?:dem|der|den|im |am )selben|Jahre? (?:später|darauf)",
        r"trotzdem|stattdessen|damit|daher|deshalb|somit|dabei|dort",
        r"nun|nunmehr|erneut|sodann|daraufhin|in der Folge|weiteren Verlauf",
    ),
    subject=re.compile(
        rf"^(?:D(?:er|ie|as) )?{WORK}(?:,| [a-z(])|"
        rf"^[^,]*\b(?:ist|war|wurde|liegt|hat|gilt|zählt) (?:d(?:er|ie|as) )?{WORK} "
    ),
    pronoun=any_of(r"er|sie|ihn|ihm|ihnen|ihr(?:e[mnrs]?)?|seine[mnrs]?|^sein|^es(?! gibt| gab)"),
    person=any_of(r"(?!)"),  # things are "er" and "sie" too
    somebody=any_of(r"(?!)"),
    fronted=any_of(
        r"in|im|an|am|auf|aus|bei|beim|mit|nach|seit|von|vom|vor|zu|zum|zur|um|bis|ab|durch|für|über|unter|zwischen",
        r"während|wegen|als|da|wenn|obwohl|nachdem|heute|erst|noch|bereits|schon|\w+lich|\d+",
    ),
    verb=any_of(
        r"ist|sind|war|hat|wird|wurde|kann|gab|kam|lag|ließ|schuf|begann|(?-i:[a-zäöü][a-zäöüß]{2,}(?:t|te|en|and))"
    ),
    past=any_of(
        r"war|waren|wurden?|hatten?|kam|ging|erhielt|begann|befand|entstand|galt|ließ|lag|besaß|fiel|stieg|wuchs|1\d{3}"
    ),
    present=any_of(r"ist|sind|hat|haben|wird|liegt|zeigt|steht|gilt"),
    chatter=any_of(
        r"ich|mich|mir|mein(?:e[mnrs]?)?|wir|uns|unser\w*",
        r"du|dich|dir|euch|(?<=[a-z,] )(?-i:Sie|Ihnen)|man (?:kann|sollte)",
        r"(?:kann|sollte) man|lohnt|lohnenswert|empfehlenswert|empfiehlt|Eintritt\w*|Öffnungszeiten|Tickets?|Taxis?",
        r"siehe|vgl|Hauptartikel|Abschnitt|Tabelle",
        r"Liste|folgende[nrs]?|folgendermaßen|wie folgt|(?:oben|unten) genannt\w*",
    ),
    trivia=any_of(
        r"\w*temperatur\w*|\w*niederschl\w+|Fußball\w*|\w*verein\w{0,2}|\w*liga|\w*stadion|\w*schulen?|\w*wahl(?:en)?",
        r"\w*bürgermeister\w*|\w*linien?|Busse|\w*autobahn\w*|Bundesstraßen?|Hotels?|Partnerst\w+|Prozent|\w*wappen\w*",
        r"\w*klima\w*|\w*mannschaft\w*|\w*turnier\w*|\w*wahlkreis\w*|Euro|GmbH|AG|Mitglied",
    ),
)
