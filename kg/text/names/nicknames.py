"""Given names that stand for one another without being spelled alike: nicknames, and other languages' forms."""

from functools import cache

from kg.text.names.spelling import syllables


@cache
def _formal_names() -> dict[str, frozenset[str]]:
    from nicknames import NickNamer

    formal = {nick: set(names) for nick, names in NickNamer().canonical_lookup.items()}
    for line in _SHORT_FORMS.split(";"):
        name, *nicks = line.split()
        for nick in nicks:
            formal.setdefault(nick, set()).add(name)
    for line in _EQUIVALENTS.split(";"):
        for form in line.split():
            formal.setdefault(form, set()).update(set(line.split()) - {form})
    return {nick: frozenset(names) for nick, names in formal.items()}


def formal_names(word: str) -> frozenset[str]:
    """The given names that a word is short for, or another form of."""
    return _formal_names().get(word, frozenset())


@cache
def _short_forms() -> dict[str, frozenset[str]]:
    short: dict[str, set[str]] = {}
    for nick, names in _formal_names().items():
        for name in names:
            short.setdefault(name, set()).add(nick)
    return {name: frozenset(nicks) for name, nicks in short.items()}


def short_forms(word: str) -> frozenset[str]:
    """The words that are short for a given name, or another form of it."""
    return _short_forms().get(word, frozenset())


def other_initials(word: str) -> set[str]:
    """The initials of the given names that a word is short for."""
    names = formal_names(word)
    return {name[0] for name in names} - {word[0]} if names and not syllables(word) else set()


# The nicknames package is English. These are the usual ones of other languages.
_SHORT_FORMS = """
    aleksandr sasha sascha; alexander sasha sascha sander; aleksandra sasha ola; aleksei alyosha; dmitri dima mitya;
    mikhail misha; ekaterina katya katia; evgeni zhenya; vladimir volodya vova; nikolai kolya; natalia natasha;
    maria masha; tatiana tanya; anastasia nastya; konstantin kostya; ivan vanya; pavel pasha; elena lena;
    francisco paco pancho curro; jose pepe; ignacio nacho; manuel manolo; enrique quique kike; guillermo memo;
    dolores lola; eduardo lalo; jesus chus chucho; concepcion concha; antonio toni tono; josep pep; francesc cesc;
    giuseppe beppe peppe pino; giovanni gianni; luigi gigi; salvatore toto; alessandro sandro; vincenzo enzo;
    johannes hans hannes jan; joachim achim jochen; josef sepp; nikolaus klaus; ulrich uli ueli; friedrich fritz;
    cornelis kees cees; hendrik henk; willem wim pim; gerardus gerrit; jacobus jaap; antonius ton; matthijs thijs;
    jakub kuba; malgorzata gosia; katarzyna kasia; joanna asia; barbara basia; tomasz tomek; wojciech wojtek;
    jan honza; konstantinos kostas; ioannis yannis giannis; georgios george giorgos yorgos; dimitrios dimitris;
    nikolaos nikos; athanasios thanos thanasis; emmanouil manolis manos; panagiotis panos; vasileios vasilis;
    anastasios tasos; evangelos vangelis; istvan pista; anna ania anya; muhammad md mohd muhd; maria ma
"""
# One person's name as two languages, or two systems of transliteration, write it.
_EQUIVALENTS = """
    aleksandr alexander alexandr alexandre oleksandr aliaksandr; aleksandra alexandra oleksandra;
    aleksei alexey alexei aleksey oleksii oleksiy aliaksei; vladimir volodymyr uladzimir; nikolai nikolay mykola;
    dmitri dmitry dmitrii dmitriy dmytro dzmitry; mikhail mykhailo mykhaylo; sergei sergey serhii serhiy sergiy siarhei;
    andrei andrey andrii andriy; evgeny evgenii evgeniy yevhen yevhenii ievgen eugene; pavel pavlo; petr pyotr petro;
    konstantin kostiantyn kostyantyn; ekaterina kateryna katerina; elena olena; yusuf yousef youssef yousuf yousif;
    ibrahim ebrahim; ismail esmail esmaeil ismael
"""
