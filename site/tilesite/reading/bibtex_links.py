"""The links of a reference: its DOI, its eprint and its addresses, each once."""

import html
import re
from collections.abc import Callable
from urllib.parse import quote, unquote

ARXIV_ID = re.compile(
    r"(?i)(?:arxiv:\s*)?(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7}(?:v\d+)?)(?: .*)?"
)
ARCHIVES = {
    "arxiv": ("arXiv", "https://arxiv.org/abs/"),
    "hal": ("HAL", "https://hal.science/"),
    "hdl": ("hdl", "https://hdl.handle.net/"),
    "jstor": ("JSTOR", "https://www.jstor.org/stable/"),
    "pubmed": ("PMID", "https://pubmed.ncbi.nlm.nih.gov/"),
}
DOI = re.compile(r"(?i)(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:?\s*)*(10(?:\.[\d.]+)?/.+)")
SCHEME = re.compile(r"(?i)(?:https?|ftps?)://")
HOST = re.compile(r"(?:[\w-]+\.)+\w{2,}(?::\d+)?(?:[/?#]|$)")
# How exporters spell the characters of an address.
SPELLINGS = {
    r"\\url\b|\\(?:allowbreak|linebreak)\b\s*": "",
    r"\\textunderscore\b\s*": "_",
    r"\\textasciitilde\b\s*|\$\\sim\$|\\texttildelow\b\s*": "~",
    r"\\textless\b\s*|\$<\$": "<",
    r"\\textgreater\b\s*|\$>\$": ">",
    r"\\(?![A-Za-z])|[{}]": "",
}

Link = tuple[str, str]


def read_links(field: Callable[[str], str], problems: list[str]) -> tuple[list[Link], list[str]]:
    """Each link's text and address, and as text whatever we cannot find the address of."""
    doi, eprint, archive, url = (
        _verbatim(field(name), problems) for name in ("doi", "eprint", "archiveprefix", "url")
    )
    links, unlinked = [], []
    # Mendeley puts all of an entry's addresses in one field.
    addresses = re.split(r"[;,]?\s+(?=\w+://|www\.)", url) if url else []
    if found := DOI.fullmatch(unquote(doi)):
        links.append(_doi_link(found[1]))
    elif SCHEME.match(doi):
        addresses.append(doi)
    elif doi:
        problems.append(f"has the DOI {doi[:60]!r}, which is not linked. Write it as 10.1000/name")
        unlinked.append(f"doi:{doi}")
    if archive.lower() in ("", "arxiv") and (found := ARXIV_ID.fullmatch(eprint)):
        archive, eprint = "arxiv", found[1]
    if SCHEME.match(eprint):
        addresses = addresses or [eprint]
    elif eprint and archive.lower() in ARCHIVES:
        name, address = ARCHIVES[archive.lower()]
        links.append((f"{name}:{eprint}", address + quote(eprint)))
    elif eprint:
        unlinked.append(f"{archive} {eprint}".strip())
    for address in addresses:
        if found := DOI.fullmatch(unquote(address)):
            links.append(_doi_link(found[1]))
        elif SCHEME.match(address):
            links.append((re.sub(r"(?i)^https?://", "", address), address))
        elif HOST.match(address):
            links.append((address, f"https://{address}"))
        else:
            problems.append("has a url that is not on the web, and is left out. Begin it https://")
    distinct: dict[str, Link] = {}
    for link in links:
        distinct.setdefault(_identity(link[1]), link)
    return list(distinct.values()), unlinked


def _verbatim(latex: str, problems: list[str]) -> str:
    for spelling, character in SPELLINGS.items():
        latex = re.sub(spelling, character, latex)
    if found := re.search(r"\\[A-Za-z]+", latex):
        problems.append(f"has {found[0]} in a link. Write the address as a browser shows it")
    return re.sub("&(?:amp|lt|gt);", lambda entity: html.unescape(entity[0]), latex).strip()


def _doi_link(doi: str) -> Link:
    return f"doi:{doi}", f"https://doi.org/{quote(doi)}"


def _identity(address: str) -> str:
    bare = re.sub(r"^\w+://(?:www\.)?|/$", "", address.lower())
    return re.sub(r"^(arxiv\.org/)(?:abs|pdf)/(.*?)(?:v\d+)?(?:\.pdf)?$", r"\1\2", bare)
