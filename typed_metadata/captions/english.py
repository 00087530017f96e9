"""The cues of English."""

import re

from .cues import WORK, Cues, any_of

_COMPASS = r"(?:north|south)?-?(?:north|south|east|west)(?:ern)?"
_MADE = "built|founded|established|constructed|erected|completed|begun|consecrated|made|painted|carved|created|cast"

CUES = Cues(
    by="by",
    showing="showing",
    function_words=frozenset(
        """a about after all also an and any are as at be been before being between both but by can could did do during
        each for from had has have he her his in into is it its many may more most much no not of on one only or other
        over she since so some such than that the their them there these they this those through to two under until up
        very was were when where which while who whose will with would""".split()
    ),
    article="the|this",
    nouns={
        "building": "church|cathedral|chapel|basilica|abbey|monastery|mosque|synagogue|temple|shrine|palace|castle|"
        "fort|fortress|citadel|tower|gate|bridge|house|hall|villa|theatre|theater|museum|library|tomb|mausoleum|"
        "pyramid|monument|building|complex",
        "place": "city|town|village|capital|district|region|province|island|oasis|valley|mountain|river|lake|desert|"
        "park|garden|square|site|settlement|necropolis|port",
        "picture": "picture|painting|portrait|drawing|sketch|print|etching|engraving|woodcut|lithograph|photograph|"
        "watercolou?r|fresco|miniature|illustration|canvas|panel|folio|icon|scene|composition|image",
        "object": "object|piece|statue|statuette|sculpture|figurine|bust|relief|vessel|vase|bowl|cup|jar|dish|box|"
        "pendant|ring|amulet|plaque|mask|sword|textile|tapestry|manuscript|book",
    },
    aspects={
        "what": any_of(
            r"(?:is|was|are|became|remains) (?:now |today |also |once |originally )?(?:an?|the|one of)",
            r"serve[sd] as|capital of|cent(?:re|er) (?:of|for)|home to|seat of|dedicated to",
        ),
        "where": any_of(
            r"located|situated|lies|borders?|bordered|stands (?:on|in|at)",
            rf"{_COMPASS} (?:of|bank|coast|shore|part|edge)|on the (?:\w+ )?(?:banks?|coast|shores?)",
        ),
        "when": any_of(
            rf"(?:{_MADE})\b[^.;]{{0,60}}\b(?:\d{{3,4}}|century|dynasty|BCE?|AD|reign)",
            r"dat(?:es|ing) (?:from|back|to)",
        ),
        "who": any_of(
            rf"(?:{_MADE}|designed|commissioned|ordered)\b[^.;]{{0,40}}\b(?:by|for|under) (?-i:[A-Z])\w+|architect"
        ),
        "looks": any_of(
            r"shows?|shown|depict(?:s|ed|ing)?|represent(?:s|ed|ing)",
            r"portray(?:s|ed)|wear(?:s|ing)|hold(?:s|ing)|seated",
            r"sits|stand(?:s|ing)|(?:fore|back)ground|(?:at|on|to) the (?:left|right)|decorated|adorned|consists? of",
            r"comprises|surrounded|flanked|topped|crowned|fa[cç]ades?|domes?|spires?|columns|arches|nave|courtyard",
        ),
        "size": any_of(
            r"population of|inhabitants|(?:an )?area of \w*\s?\d+|measur(?:es|ing)",
            r"(?:m|km|metres|meters|feet|ft) (?:high|tall|long|wide)|in (?:height|length|diameter)",
        ),
        "making": any_of(
            r"(?:made|built|carved|cast|painted) (?:of|from|in [a-z]+)|technique|style|brush\w*|glaze[sd]?"
        ),
        "name": any_of(r"(?:known|referred to) as|named (?:after|for)|name (?:derives|comes|means)|meaning"),
        "fame": any_of(
            r"(?:larg|old|earli|great|fin|bigg|tall|high)est|most (?:important|famous|significant|populous|admired)",
            r"best[- ](?:known|preserved)|(?:famous|known|renowned|noted) for|masterpiece|landmark|World Heritage",
        ),
    },
    unended=re.compile(
        r"(?<![\w°])(?:[A-Z]|Sts?|Ste|SS|Mrs?|Mme|Dr|Prof|Rev|Fr|Gen|Col|Capt|Lt|Mt|Ft|Ms|[cC]f|e\.g|i\.e|vs|lit|"
        r"(?i:ca?|b|d|r|fl|figs?|pls?|nos?|fols?|pp?|vols?|inv|acc|approx|ch))(?<![AB]\.[CD])(?<!C\.E)$"
    ),
    connective=re.compile(
        r"^(?:However|Moreover|Furthermore|In addition|Additionally|Also|Indeed|In fact|Nevertheless|Nonetheless|"
        r"Meanwhile|Finally|Overall|Again|Thus|Therefore|Consequently|Similarly|Likewise), |^(?:But|And|Yet) (?=\w)|"
        r", (?:however|moreover|furthermore|indeed|in fact|therefore|too|then|on the other hand)(?:,|(?=\.$))"
    ),
    leaning=any_of(
        r"^(?:That|So|Then|Thus|Hence|Here|Later|Instead|Other|Others|Another|Both|Each|Some of|Afterwards?|Soon|Next)",
        r"^(?:Again|Also|Now(?= the)|Rather|Inside,|One (?:is|was|has|still)|It was \S+ who)|the (?:later|earlier)",
        r"others",
        r"^(?:The (?:other|first|second|third|last|rest|result|former) (?:is|was|are|were|has|had)|Or|Nor)",
        r"this|these|such(?! as)|the (?:latter|same)",
        r"(?:at|by|from|since|after|in|of|during) that|however|therefore|instead",
        r"^(?:(?! and )[^,;])+ (?:him|them|her(?= (?:is|was|and|to|in)\b|[,.]))",
        r"as a result|(?:by|in) contrast|for (?:example|instance)",
        r"the (?:following|next) (?:year|day)|years (?:later|earlier)",
    ),
    subject=re.compile(rf"(?:^|^[^,]+, )(?:[Tt]he |[Mm]odern |[Pp]resent-day |Today )?{WORK}(?:,| [a-z(])"),
    pronoun=any_of("it|its|they|their|them|he|his|him|she|her"),
    person=any_of("he|his|him|she|her"),
    somebody=any_of(
        r"\w*m[ae]n|girl|boy|child|youth|lady|maid|figure|mother|father|wife|husband|daughter|son|king|queen|prince\w*",
        r"saint|angel|god\w*|priest|monk|nun|knight|soldier|servant|peasant|host|sitter|rider|painter|sculptor|\w+ist",
    ),
    fronted=any_of(
        r"in|on|at|by|to|for|from|with|as|after|before|during|since|until|under|over|through|throughout|between|around",
        r"when|while|although|though|because|if|despite|like|unlike|now|once|there|\w+ly",
        r"today|sometimes|often|perhaps|also|again|\w{3,}(?:ed|ing)",
    ),
    verb=any_of(
        r"is|are|was|were|has|have|had|can|may|might|would|could|will|must|did|does|do|became|began|took|grew|came",
        r"(?-i:[a-z]{2,}(?:ed|[^s\W]s))(?= (?!of\b|and\b)\w)|made|gave|led|left|built|held|stood|spent|fell|wrote|saw",
    ),
    past=any_of(
        r"was|were|had|did|became|began|came|went|took|grew|fled|gave|made|(?<=\w )(?-i:[a-z]{3,}ed) (?:the|an?|his|as)"
    ),
    present=any_of(r"is|are|has|have|shows|depicts|represents|lies|stands"),
    chatter=any_of(
        r"(?-i:(?<![a-z] )I|\b[a-z]+ I|[Ww]e|us|[Oo]urs?|[Mm]y|me)|you|your|yours",
        r"yourself|let's|don't|I (?:am|have|was|think)",
        r"^(?:See|Note|Notice|Look|Compare|Take|Try|Visit|Go|Get|Ask|Be|Do|Bring|Check|Avoid|Beware)",
        r"^(?:Expect|Always|Never|Enjoy|Remember|Imagine|Observe)",
        r"worth (?:a|the|seeing|visiting)|must-see|recommended|tickets?",
        r"admission|entrance fee|opening hours|open daily",
        r"taxis?|hostels?|cheap\w*|expensive|nice|good (?:place|value|idea)|should|travell?ers (?:can|may|will)",
        r"(?:visitors|tourists) (?:can|may|will)|(?:see|listed|mentioned|described|discussed) (?:also|above|below)",
        r"the reader|this (?:article|chapter|page|section|list|table)|as follows|the following(?! year| day)",
    ),
    trivia=any_of(
        r"temperatures?|rainfall|precipitation|humidity|football|clubs?|league|stadium|schools?|elections?|mayor",
        r"bus|buses|minibus\w*|flights?|airlines?|airport|trains?|hotels?|restaurants?|twinned|percent|climate",
        r"bars?|caf[eé]s?|shops|shopping|to eat|night-?life|visa|tours?|trips?|visitors",
    ),
)
