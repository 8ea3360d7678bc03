"""One small vocabulary for the kinds of document that sources name."""

import re
import unicodedata
from functools import lru_cache

# Each type with what sources call it, without spaces. A record of several types gets the first of them here.
_NAMES = {
    "retraction": "retractionofpublication retractionnotice itemwithdrawal expressionofconcern",
    "erratum": "correction correctionaddition publishederratum corrigendum",
    "front matter": "paratext conferencereview journalissue journalvolume proceedings tableofcontents",
    "abstract": "meetingabstract conferenceabstract abstractreport abst meetingsummary",
    "chapter": "bookchapter booksection bookpart chap echap inbook incollection referenceworkentry referenceentry "
    "entryencyclopedia encyclopediaarticle encyc electronicbooksection livingreferenceworkentry",
    "editorial": "editorialmaterial introductoryjournalarticle",
    "letter": "lettertotheeditor correspondence",
    "note": "comment commentary commentreply discussion news newsitem",
    "review": "reviewarticle systematicreview literaturereview metaanalysis shortsurvey scopingreview",
    "preprint": "postedcontent workingpaper",
    "article": "journalarticle articlejournal jour ejour journal journals articleinpress datapaper researcharticle "
    "electronicarticle businessarticle casereports retracted retractedpublication earlyaccessarticles",
    "conference paper": "proceedingspaper proceedingpaper proceedingsarticle conferenceproceedings "
    "conferenceproceeding conferenceproceedingsarticle conferencearticle proceeding paperconference inproceedings "
    "conference conferences conf cpaper congress",
    "book": "monograph editedbook ebook edbook bookwhole mvbook referencebook electronicbook books collection",
    "thesis": "dissertation phdthesis mastersthesis thes dissertationthesis academicdissertation",
    "report": "rprt techreport technicalreport",
    "dataset": "data datastudy database",
    "other": "bookreview biographicalitem",
}
# What Google Scholar gives in place of a type.
_NO_TYPES = frozenset({"", "HTML", "PDF", "DOC", "PS", "CITATION", "NA"})
TYPES = tuple(_NAMES)
_RANKS = {name: rank for rank, (kind, names) in enumerate(_NAMES.items()) for name in (kind, *names.split())}
_RANKS = {name.replace(" ", ""): rank for name, rank in _RANKS.items()}


@lru_cache(maxsize=1 << 10)
def type_of(*fields: str) -> str:
    """The type by the first of a record's fields that names a known one. It is empty if they all are."""
    for field in (unicodedata.normalize("NFKC", field[:2000]) for field in fields):
        labels = (field[:200], *re.split(r"[;,|\n]", field.removeprefix("IEEE ")))
        ranks = [_RANKS[key] for label in labels if (key := re.sub("[^a-z]", "", label.lower())) in _RANKS]
        if ranks:
            return TYPES[min(ranks)]
    return "" if _NO_TYPES.issuperset(map(str.strip, fields)) else "other"
