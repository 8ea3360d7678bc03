"""PubMed XML: journal articles, and the books and chapters of the NCBI Bookshelf."""

from kg.sources import files, xml_files
from kg.sources.entries import Entries
from kg.sources.files import Notice, Unreadable
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import year_in
from kg.sources.xml_files import Element, every, first, text

_DELETIONS = ("DeleteCitation", "DeleteDocument")


def entries(path: files.File) -> Entries:
    for place, entry in xml_files.elements(path, ("PubmedArticle", "PubmedBookArticle", *_DELETIONS)):
        if not isinstance(entry, Unreadable) and entry.tag in _DELETIONS:
            cause = (
                f"lists PMIDs that PubMed has deleted, and whose papers stay until they are removed: {_pmids(entry)}"
            )
            yield place, Notice(cause, "pubmed_deleted")
        else:
            yield place, entry


def _pmids(deletion: Element) -> str:
    return " ".join(every(deletion, "PMID"))


def record(entry: Element) -> Record:
    citation = next(entry.iterchildren("MedlineCitation", "BookDocument"), entry)
    article = next(citation.iterchildren("Article"), citation)
    ids = {
        element.get("IdType", "pubmed"): text(element)
        for path in ("BookDocument", "PubmedBookData", "PubmedData")
        for element in entry.iterfind(f"{path}/ArticleIdList/ArticleId")
    }
    title = first(article, "ArticleTitle", "VernacularTitle")
    if title == "[Not Available].":
        title = first(article, "VernacularTitle")
    pmid = first(citation, "PMID")
    return Record(
        source="pubmed",
        id=pmid,
        authors=_authors(article),
        title=title or first(article, "Book/BookTitle"),
        abstract=" ".join(every(article, "Abstract/AbstractText") or every(citation, "OtherAbstract/AbstractText")),
        venue=first(
            article, "Journal/Title", "Journal/ISOAbbreviation", f"Book/{'Book' if title else 'Collection'}Title"
        ),
        year=year_in(
            first(
                article,
                "Journal/JournalIssue/PubDate/Year",
                "Journal/JournalIssue/PubDate/MedlineDate",
                "ArticleDate/Year",
                "Book/PubDate/Year",
            )
        ),
        doi=ids.get("doi") or first(article, "ELocationID[@EIdType='doi']", "Book/ELocationID[@EIdType='doi']"),
        keywords=every(citation, "KeywordList/Keyword") + every(citation, "MeshHeadingList/MeshHeading/DescriptorName"),
        references=(
            *map(_reference, entry.iter("Reference")),
            *every(citation, "CommentsCorrectionsList/CommentsCorrections[@RefType='Cites']/PMID"),
        ),
        ids={"pmid": pmid, "pmcid": ids.get("pmc", "")},
        volume=first(article, "Journal/JournalIssue/Volume"),
        issue=first(article, "Journal/JournalIssue/Issue"),
        pages=first(article, "Pagination/MedlinePgn", "Pagination/StartPage"),
        type=_type(article, title),
        truncated=any(authors.get("CompleteYN") == "N" for authors in article.iterfind("AuthorList")),
    )


def _type(article: Element, title: str) -> str:
    if article.tag == "BookDocument":
        return "chapter" if title else "book"
    return ";".join(every(article, "PublicationTypeList/PublicationType"))


def _authors(article: Element) -> tuple[RecordAuthor, ...]:
    """A chapter without authors of its own has its book's, but not the editors."""
    lists = (*article.iterfind("AuthorList"), *article.iterfind("Book/AuthorList"))
    authors = next((found for found in lists if found.get("Type") != "editors"), ())
    # A corrected misspelling stays in the list, marked as not valid.
    listed = [author for author in authors if author.get("ValidYN") != "N"]
    # Until 2013 the first author's address stood outside the list.
    loose = every(article, "Affiliation")
    return tuple(_author(author, () if position else loose) for position, author in enumerate(listed))


def _author(author: Element, loose: tuple[str, ...]) -> RecordAuthor:
    part = {child.tag: text(child) for child in author if child.tag != "AffiliationInfo"}
    body = part.get("CollectiveName", "")
    return RecordAuthor(
        name=body,
        given=part.get("ForeName")
        or " ".join(filter(None, map(part.get, ("FirstName", "MiddleName"))))
        or part.get("Initials", ""),
        family=f"{part.get('LastName', '')} {part.get('Suffix', '')}",
        affiliations=(*map(text, author.iter("Affiliation")), *loose),
        orcid=first(author, "Identifier[@Source='ORCID']") if "Identifier" in part else "",
        rors=tuple(text(found) for found in author.iter("Identifier") if found.get("Source", "").upper() == "ROR"),
        collective=bool(body),
    )


def _reference(reference: Element) -> str:
    ids = {element.get("IdType", "pubmed"): text(element) for element in reference.iter("ArticleId")}
    return ids.get("pubmed") or ids.get("doi") or first(reference, "Citation")
