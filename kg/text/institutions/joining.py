"""Joining the spellings of one institution, by what the corpus shows. The rules run from the surest to the least."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from kg.text.institutions.clusters import NEAR_KM, Cluster, Clusters, differ
from kg.text.institutions.forms import Form, form_of, single
from kg.text.institutions.names import is_system
from kg.text.institutions.places import Place, entries, is_place, kilometres
from kg.text.institutions.spellings import UNSURE, Spelling
from kg.text.institutions.vocabulary import ENGLISH_SPEAKING

# Namesakes in different states of the USA, this far apart, are different institutions.
FAR_KM = 150
# A name that lacks its place goes to the institution that has this share of the name's affiliations.
MOST = 0.8
# If the name needs its city, so many affiliations must show which is the usual one.
LEAST_FOR_CAMPUS = 5
# A name with a second city after it is a campus of its own from this share of the affiliations in that city.
CAMPUS_SHARE = 0.25
# An acronym with no city stands for a name that merely spells it only if the name is this common.
LEAST_FOR_INITIALS = 10

# Here one city may have both `Xi'an University of Technology` and `Xi'an Technological University`. The other order
# is then a slip only if it is this rare.
TWINS_IN_A_CITY, RARE_SHARE = ("CN", "JP"), 0.2

_Groups = dict[str, list[Form]]


def clusters_of(spellings: Iterable[Spelling]) -> list[Cluster]:
    """The spellings, divided into institutions."""
    forms = [form_of(spelling) for spelling in sorted(spellings, key=lambda spelling: spelling.key)]
    clusters = Clusters(forms)
    by_letters, by_bag = _grouped(forms, lambda form: [form.letters]), _grouped(forms, lambda form: [form.bag])
    by_longer = _grouped(forms, lambda form: form.longer)
    for form in forms:
        sure = {ror: count for ror, count in form.spelling.rors.items() if " " not in ror}
        clusters.of[form].ror = form.ror or _majority(sure)
    for same in _grouped(forms, lambda form: [clusters.of[form].ror]).values():
        clusters.unite_all(same)
    for namesakes in _by_country(by_letters):
        _same_name(clusters, namesakes, by_bag)
    for alike in _by_country(by_bag):
        _other_order(clusters, alike)
    for same in _by_country(_grouped(forms, lambda form: [_majority(form.spelling.organisations)])):
        clusters.unite_all(same)
    for form in sorted(forms, key=lambda form: -_detail(form.place)):
        if not form.place.city or not form.place.country:
            _placeless(clusters, form, by_letters[form.letters], by_bag[form.bag] + by_longer.get(form.bag, []))
    _short_names(clusters, forms)
    _shared_ids(clusters, forms)
    return clusters.among(forms)


def _grouped(forms: Iterable[Form], keys: Callable[[Form], Iterable[str]]) -> _Groups:
    groups = defaultdict(list)
    for form in forms:
        for key in keys(form):
            if key:
                groups[key].append(form)
    return groups


def _by_country(groups: _Groups) -> Iterator[list[Form]]:
    for forms in groups.values():
        yield from _grouped(forms, lambda form: [form.place.country]).values()


def _majority(votes: dict[str, int]) -> str:
    total = sum(votes.values())
    return next((value for value, count in votes.items() if 2 * count > total), "")


def _near(one: Place, other: Place) -> bool:
    return not differ(one.country, other.country) and kilometres(one, other) <= NEAR_KM


def _same_name(clusters: Clusters, namesakes: Sequence[Form], by_bag: _Groups) -> None:
    """One country's forms of one name. The address may complete a longer name: `Trinity College, Dublin`."""
    cities: Counter[str] = Counter()
    for form in namesakes:
        cities[form.place.city] += form.count if form.place.city else 0
    staying = []
    for form in namesakes:
        completed = ([other for other in by_bag.get(bag, ()) if _completes(form, other)] for bag in form.longer)
        longer = max(completed, key=_count, default=[])
        for other in longer:
            clusters.unite(form, other)
        if not (
            longer and cities[form.place.city] < max(cities.values()) and _count(longer) >= CAMPUS_SHARE * form.count
        ):
            staying.append(form)
    for site in _sites(staying) if len(staying) > 1 else ():
        clusters.unite_all(site)


def _count(forms: Iterable[Form]) -> int:
    return sum(form.count for form in forms)


def _completes(form: Form, longer: Form) -> bool:
    """Whether `longer`, which is the form's name with its city or country, is in the same place."""
    if longer.place.city:
        return _near(form.place, longer.place)
    return single(form.place.city) in longer.bag.split() and not differ(longer.place.country, form.place.country)


def _has_campuses(form: Form) -> bool:
    """Inspec and IEEE turn `University of California` into `California Univ.`."""
    return is_system(form.terms) or (len(form.terms) == 2 and is_system(form.terms[::-1]))


def _sites(namesakes: Sequence[Form]) -> Iterable[Sequence[Form]]:
    """The groups of one country's namesakes that are one institution."""
    first = namesakes[0]
    same_place = _grouped(namesakes, lambda form: [form.place.city or repr(form.place)]).values()
    if _has_campuses(first):
        return same_place
    if first.local:
        return (
            pair
            for pair in combinations(namesakes, 2)
            if pair[0].place == pair[1].place or _near(pair[0].place, pair[1].place)
        )
    # Several states have a Loyola University or a Trinity College.
    if first.place.country == "US" and first.terms[1:] in (("univ",), ("coll",)) and not is_place(first.terms[0]):
        return (
            (one, other)
            for one, other in combinations(namesakes, 2)
            if one.place.region == other.place.region or kilometres(one.place, other.place) <= FAR_KM
        )
    return [namesakes]


def _other_order(clusters: Clusters, alike: Sequence[Form]) -> None:
    """Hamburg University is Universität Hamburg, but the University of Washington is far from Washington University."""
    counts = {letters: _count(same) for letters, same in _grouped(alike, lambda form: [form.letters]).items()}
    for one, other in combinations(alike, 2) if len(counts) > 1 else ():
        fewer, more = sorted((counts[one.letters], counts[other.letters]))
        both_usual = one.place.country in TWINS_IN_A_CITY and fewer > max(1, RARE_SHARE * more)
        one_site = one.place.city == other.place.city or not _has_campuses(one)
        if one.letters != other.letters and not both_usual and one_site and _near(one.place, other.place):
            clusters.unite(one, other)


def _detail(place: Place) -> int:
    return 4 * bool(place.country) + 2 * bool(place.city) + bool(place.region)


def _placeless(clusters: Clusters, form: Form, namesakes: Sequence[Form], alike: Sequence[Form]) -> None:
    """A form with no city or no country goes to the institution that fits what it does say, if one stands out."""
    place, home = form.place, form.home
    for other in namesakes:
        if other.place == place:
            clusters.unite(form, other)
    if any(other.place.city and other.place.country for other in clusters.of[form].forms):
        return
    fitting = [
        other
        for other in namesakes
        if _detail(other.place) > _detail(place)
        and not (differ(place.country, other.place.country) or differ(place.region, other.place.region))
    ]
    if place.city:
        countries = {entry.country for entry in entries(place.city)}
        fitting = [other for other in fitting if other.place.country in countries or not countries]
    here = [other for other in (*fitting, *alike) if other.place.city == place.city and other is not form]
    if place.city and here:
        clusters.attach(form, here, MOST)
    elif fitting:
        if not form.local or place.region or (not place.city and _count(fitting) >= LEAST_FOR_CAMPUS):
            # `University of Sydney` is in Australia, however often the corpus has it elsewhere.
            at_home = [other for other in fitting if other.place.country == home.country]
            if not clusters.attach(form, fitting, MOST):
                clusters.attach(form, at_home, MOST)
    elif home.country and (home.city or not form.local):
        others = [other for other in alike if other.home.country == home.country]
        if home.country in ENGLISH_SPEAKING and len(form.terms) == 2:
            # `York University` and `Miami University` are not in York and Miami.
            others = others if place.country not in ("", "US") else []
        clusters.attach(form, others, MOST)
    elif not form.local and ENGLISH_SPEAKING.union(TWINS_IN_A_CITY).isdisjoint(other.place.country for other in alike):
        clusters.attach(form, [other for other in alike if other.place.country], MOST)


def _short_names(clusters: Clusters, forms: Sequence[Form]) -> None:
    """An acronym goes to the name that it is written beside, or else to the one in its city that it is short for."""
    declared = _grouped(forms, lambda form: form.spelling.acronyms)
    spelled = _grouped(forms, lambda form: form.short_names)
    for short, same in _grouped(forms, lambda form: [form.short]).items():
        for cluster in clusters.among(same):
            if any(form.short != short for form in cluster.forms):
                continue
            cities = [form.place for form in cluster.forms if form.place.city]
            beside, alike = (
                [other for other in found.get(short, ()) if not differ(cluster.country, other.home.country)]
                for found in (declared, spelled)
            )
            if cities and " " not in short:
                alike = [other for other in alike if any(_near(city, other.home) for city in cities)]
            elif len(short) < 4 and _count(alike) < LEAST_FOR_INITIALS:
                alike = []
            clusters.attach(cluster.forms[0], beside or alike, MOST)


def _shared_ids(clusters: Clusters, forms: Sequence[Form]) -> None:
    """An institution with no ROR id takes the one that all its authors have, and that no other institution has."""
    taken = {clusters.of[form].ror for form in forms} | {UNSURE}
    claims = defaultdict(list)
    for cluster in clusters.among(form for form in forms if form.spelling.rors and not clusters.of[form].ror):
        given = [set(rors.split()) for form in cluster.forms for rors in form.spelling.rors]
        if len(left := set.intersection(*given) - taken) == 1:
            claims[left.pop()].append(cluster)
    for ror, claimants in claims.items():
        if len(claimants) == 1:
            claimants[0].ror = ror
