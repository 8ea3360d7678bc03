"""Signing in and out, and the name that corrections are signed with."""

from starlette.responses import Response

from api.pages.visit import Notice, Visit
from kg.core.errors import BylineError
from kg.curation.entries import checked

_LONGEST_NAME = 100


def page(visit: Visit) -> Response:
    return visit.page("account", back=visit.back(), refused=False)


def demand(visit: Visit) -> Response:
    """What a stranger gets in place of a curator's page."""
    if visit.is_fragment:
        return visit.redirect("account")
    return visit.fragment("account", 401, back=visit.here if visit.request.method == "GET" else "./", refused=False)


def sign_in(visit: Visit) -> Response:
    """By the link, or by the form, into which the token or the whole link may be pasted."""
    keys = visit.site.keys
    if keys.admits(visit.text("token").rpartition("?token=")[2]) or visit.curator:
        return keys.sign_in(visit.redirect(visit.back()), visit.curator or "")
    return visit.fragment("account", 401, back=visit.back(), refused=True)


def sign_as(visit: Visit) -> Response:
    if len(name := checked(visit.text("name"), "name")) > _LONGEST_NAME:
        raise BylineError(f"The name may have {_LONGEST_NAME} characters. Shorten it.")
    return visit.site.keys.sign_in(visit.redirect(visit.back(), Notice("Your name is saved.")), name)


def sign_out(visit: Visit) -> Response:
    return visit.site.keys.sign_out(visit.redirect("./"))
