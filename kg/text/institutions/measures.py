"""The kernels that measure how well one of the register's names fits an affiliation.

After a change here, touch `candidates.py`, whose compiled code holds these, and train the ranker again.
"""

from typing import NamedTuple

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, kernel
from kg.text.institutions.index import (
    ACRONYM,
    ALIAS,
    CITY_TERM,
    COMPANY,
    COUNTRY_CODE,
    COUNTRY_TERM,
    EDUCATION,
    GOVERNMENT,
    KIND,
    LABEL,
    PLACE,
    PROPER,
    REGION_CODE,
    SUBJECT,
    Arrays,
)
from kg.text.institutions.terms import AND, AT, OF

# The columns of `Batch.tokens`, and of `Batch.segments`. A segment is one name in the text, or a street or place.
TERM, SEGMENT, CAPITALS, LINK = range(4)
RANK, LITERAL, LOCAL, TYPE, CHOSEN, PART, ADDRESS = range(7)
# TYPE is the column of `Arrays.traits` that the segment's kind implies, or -1.
# The rank of a street or a place.
IN_ADDRESS = -1
# Terms that the register lacks.
UNKNOWN_NAME, UNKNOWN_WORD, LEGAL_FORM = -1, -2, -3

# The measures. Those that are not shares or flags are sums of terms' weights.
(
    COVER,  # the share of the name that is in the text
    WHOLE,  # all of it is
    EXACT,  # and its segments have nothing else
    VERBATIM,  # and even the words' forms are the same
    WEIGHT,
    TERMS,
    FOUND_PROPER,
    FOUND_PLACE,
    FOUND_KIND,
    MISSING_PROPER,  # of the name, and not in the text
    MISSING_SUBJECT,
    MISSING_KIND,
    MISSING_PLACE,  # the organisation's own city or country
    ACROSS_PARTS,  # found beyond a comma
    ELSEWHERE,  # found further off
    FROM_ADDRESS,  # found among the places, where the text's name is complete without one
    AS_CAMPUS,  # found among the places, where the text's name needs one
    EXTRA_PROPER,  # in the segments, and not of the name
    EXTRA_SUBJECT,
    EXTRA_KIND,
    EXTRA_PLACE,
    GAPS,  # between the name's own terms
    LEFT_PROPER,  # the token that the name runs on from, by its sort
    LEFT_OTHER,
    RIGHT_PROPER,  # and the one that it runs on into
    RIGHT_OTHER,
    RIGHT_HEAD,
    DISORDER,
    IN_A_ROW,  # the weight of a whole name whose terms stand together and in order
    STANDS_FREE,  # and that runs on at neither end
    SEGMENT_COVER,
    ITS_RANK,
    IS_UNIT,
    IS_CHOSEN,
    IS_ADDRESS,
    IS_LABEL,
    IS_ALIAS,
    IS_ACRONYM,
    IN_CAPITALS,
    SHORT,
    NAMESAKES,
    SAME_COUNTRY,
    OTHER_COUNTRY,
    SAME_REGION,
    OTHER_REGION,
    SAME_CITY,
    NEAR,
    FAR,
    NO_PLACE,
    OTHER_TYPE,  # the text names a university, a hospital or a firm, and the organisation is none
    UNIVERSITY_ABROAD,
    MAY_BE_FAR,  # a firm or a government body, which has sites far from its seat
    NAMED_TWICE,  # another of its names is also there, such as its acronym
    SCORE,  # a rough sum, by which candidates are shortlisted
    WIDTH,
) = range(55)


class Batch(NamedTuple):
    """Affiliations as numbers."""

    starts: Ints  # (affiliations + 1,) into `tokens`
    tokens: Ints  # (tokens, 4)
    segments: Ints  # (segments, 7)
    places: Ints  # (addresses, 3) country, region and the city's term
    positions: Floats  # (addresses, 2) latitude and longitude, or NaN


@kernel
def measure(index: Arrays, batch: Batch, tokens: Ints, name: int, used: Bools, fit: Floats, span: Ints) -> None:
    """Fills `fit` with a name's measures, and `span` with its first and last token. `used` is scratch space."""
    terms = index.names.values[index.names.starts[name] : index.names.starts[name + 1]]
    owner, role = index.owner[name], index.role[name]
    anchor = _anchor(index, batch.segments, tokens, terms)
    segment = batch.segments[tokens[anchor, SEGMENT]]
    _align(index, batch.segments, tokens, terms, owner, anchor, used, fit, span)
    _surroundings(index, batch.segments, tokens, owner, used, fit, span)
    _whereabouts(index, batch, tokens, owner, segment[ADDRESS], used, fit)
    fit[OTHER_TYPE] = segment[TYPE] >= 0 and not index.traits[owner, segment[TYPE]]
    fit[UNIVERSITY_ABROAD] = fit[OTHER_COUNTRY] * index.traits[owner, EDUCATION]
    fit[MAY_BE_FAR] = fit[FAR] * fit[SAME_COUNTRY] * max(index.traits[owner, COMPANY], index.traits[owner, GOVERNMENT])
    in_a_row = fit[WHOLE] and not (fit[GAPS] or fit[DISORDER] or fit[ELSEWHERE] or fit[FROM_ADDRESS])
    fit[IN_A_ROW] = in_a_row * min(fit[WEIGHT], 2.5)
    fit[STANDS_FREE] = in_a_row and not fit[LEFT_PROPER : RIGHT_HEAD + 1].any()
    fit[VERBATIM] = segment[LITERAL] == index.literal[name]
    fit[ITS_RANK], fit[IS_UNIT] = max(segment[RANK], 0) / 8, segment[RANK] == 0
    fit[IS_CHOSEN], fit[IS_ADDRESS] = segment[CHOSEN], segment[RANK] == IN_ADDRESS
    fit[IS_LABEL], fit[IS_ALIAS], fit[IS_ACRONYM] = role == LABEL, role == ALIAS, role == ACRONYM
    fit[IN_CAPITALS] = len(terms) == 1 and tokens[span[0], CAPITALS] > 0
    fit[SHORT] = len(terms) == 1 and 0 < tokens[span[0], CAPITALS] <= 3
    fit[TERMS], fit[NAMESAKES] = np.log(len(terms)), np.log(index.namesakes[name])

    missing = 1.5 * (fit[MISSING_PROPER] + fit[MISSING_KIND]) + 1.2 * fit[MISSING_SUBJECT] + 0.3 * fit[MISSING_PLACE]
    extra = 0.5 * (fit[EXTRA_PROPER] + fit[GAPS]) + 0.4 * (fit[EXTRA_SUBJECT] + fit[EXTRA_KIND])
    place = 0.5 * fit[NEAR] + 0.3 * (fit[SAME_CITY] - fit[FAR]) + 0.2 * fit[SAME_COUNTRY] - 1.2 * fit[OTHER_COUNTRY]
    loose = 0.7 * fit[ELSEWHERE] + 0.8 * fit[FROM_ADDRESS] + 0.2 * fit[ACROSS_PARTS] + 0.15 * fit[DISORDER]
    weak = fit[IS_ACRONYM] * (1.3 - fit[IN_CAPITALS]) + 0.03 * fit[IS_ALIAS] + fit[IS_ADDRESS]
    fit[SCORE] = (
        0.7 * fit[WEIGHT] + 0.4 * fit[EXACT] + 0.2 * fit[VERBATIM] + place - missing - min(extra, 0.8) - loose - weak
    )


@kernel
def _anchor(index: Arrays, segments: Ints, tokens: Ints, terms: Ints) -> int:
    """The first token of the segment that has most of a name, and least else."""
    best, best_score, start = 0, -1e9, 0
    while start < len(tokens):
        stop, score = start, 0.0
        while stop < len(tokens) and tokens[stop, SEGMENT] == tokens[start, SEGMENT]:
            stop += 1
        for term in terms:
            for at in range(start, stop):
                if tokens[at, TERM] == term:
                    score += index.weight[term] + 0.3
                    break
        if score:
            score = score * (0.3 if segments[tokens[start, SEGMENT], RANK] == IN_ADDRESS else 1) - 0.02 * (stop - start)
            if score > best_score:
                best, best_score = start, score
        start = stop
    return best


@kernel
def _align(
    index: Arrays,
    segments: Ints,
    tokens: Ints,
    terms: Ints,
    owner: int,
    anchor: int,
    used: Bools,
    fit: Floats,
    span: Ints,
) -> None:
    """Gives each term its nearest free token, from the anchor's segment outwards."""
    used[:] = False
    home = tokens[anchor, SEGMENT]
    first, last, previous, total = len(tokens), -1, anchor - 1, 0.0
    for term in terms:
        weight, sort = index.weight[term], index.sort[term]
        total += weight
        found, nearest = -1, 1 << 30
        for at in range(len(tokens)):
            if tokens[at, TERM] == term and not used[at]:
                distance = 1000 * abs(tokens[at, SEGMENT] - home) + (
                    at - previous if at > previous else 3 * (previous - at)
                )
                if distance < nearest:
                    found, nearest = at, distance
        there = tokens[found, SEGMENT]
        adjoins = abs(there - home) <= 1 or found == last + 1
        if found < 0 or not (adjoins or sort in (PLACE, PROPER)):
            if term == index.place[owner, CITY_TERM] or term == index.place[owner, COUNTRY_TERM]:
                fit[MISSING_PLACE] += weight
            else:
                fit[
                    MISSING_KIND if sort == KIND else MISSING_PROPER if sort in (PROPER, PLACE) else MISSING_SUBJECT
                ] += weight
            continue
        used[found] = True
        fit[WEIGHT] += weight
        fit[FOUND_PROPER] += weight * (sort == PROPER)
        fit[FOUND_PLACE] += weight * (sort == PLACE)
        fit[FOUND_KIND] = max(fit[FOUND_KIND], sort == KIND)
        runs_on = found == last + 1 and segments[there, PART] == segments[home, PART]
        if there != home and segments[there, RANK] == IN_ADDRESS and not runs_on:
            fit[AS_CAMPUS if segments[home, LOCAL] else FROM_ADDRESS] += weight
        elif not adjoins:
            fit[ELSEWHERE] += weight
        else:
            fit[ACROSS_PARTS] += weight * (segments[there, PART] != segments[home, PART])
            fit[DISORDER] += last >= 0 and found < previous
            first, last, previous = min(first, found), max(last, found), found
    span[0], span[1] = (first, last) if last >= 0 else (anchor, anchor)
    fit[COVER] = fit[WEIGHT] / total
    fit[WHOLE] = fit[COVER] > 0.999


@kernel
def _surroundings(
    index: Arrays, segments: Ints, tokens: Ints, owner: int, used: Bools, fit: Floats, span: Ints
) -> None:
    """The terms of the name's segments that are not in the name."""
    own = extra = 0.0
    for at in range(len(tokens)):
        if not tokens[span[0], SEGMENT] <= tokens[at, SEGMENT] <= tokens[span[1], SEGMENT]:
            continue
        if (
            at > span[1]
            and segments[tokens[at, SEGMENT], RANK] == IN_ADDRESS
            and tokens[span[0], SEGMENT] < tokens[at, SEGMENT]
        ):
            break
        term = tokens[at, TERM]
        if term == LEGAL_FORM:
            continue
        weight = index.weight[term] if term >= 0 else 0.9 if term == UNKNOWN_NAME else 0.3
        sort = index.sort[term] if term >= 0 else PROPER if term == UNKNOWN_NAME else SUBJECT
        proper = sort in (PROPER, PLACE)
        if used[at]:
            own += weight
        elif term >= 0 and (term == index.place[owner, CITY_TERM] or term == index.place[owner, COUNTRY_TERM]):
            fit[EXTRA_PLACE] += weight
        else:
            extra += weight
            fit[GAPS] += weight * (span[0] < at < span[1])
            fit[EXTRA_KIND if sort == KIND else EXTRA_PROPER if proper else EXTRA_SUBJECT] += weight
            if at == span[0] - 1 and tokens[span[0], LINK] not in (OF, AND, AT):
                fit[LEFT_PROPER if proper else LEFT_OTHER] = 1
            elif at == span[1] + 1 and tokens[at, LINK] != AND:
                fit[RIGHT_PROPER if proper else RIGHT_HEAD if sort == KIND else RIGHT_OTHER] = 1
    fit[SEGMENT_COVER] = own / (own + extra + 1e-6)
    fit[EXACT] = fit[WHOLE] and not (extra or fit[ELSEWHERE] or fit[FROM_ADDRESS])


@kernel
def _whereabouts(index: Arrays, batch: Batch, tokens: Ints, owner: int, address: int, used: Bools, fit: Floats) -> None:
    country, region, city = batch.places[address, 0], batch.places[address, 1], batch.places[address, 2]
    same_country = country > 0 and country == index.place[owner, COUNTRY_CODE]
    fit[SAME_COUNTRY], fit[OTHER_COUNTRY] = same_country, country > 0 and not same_country
    if same_country and region > 0 and index.place[owner, REGION_CODE] > 0:
        fit[SAME_REGION if region == index.place[owner, REGION_CODE] else OTHER_REGION] = 1
    own_city = index.place[owner, CITY_TERM]
    if own_city >= 0:
        fit[SAME_CITY] = city == own_city
        for at in range(len(tokens)):
            if tokens[at, TERM] == own_city and not used[at]:
                fit[SAME_CITY] = 1
    north = batch.positions[address, 0] - index.position[owner, 0]
    east = (batch.positions[address, 1] - index.position[owner, 1]) * np.cos(np.radians(index.position[owner, 0]))
    kilometres = 111.2 * np.hypot(north, east)
    if not np.isnan(kilometres):
        fit[NEAR], fit[FAR] = np.exp(-kilometres / 40), 1 - np.exp(-kilometres / 300)
    fit[NO_PLACE] = country == 0 and city == UNKNOWN_NAME
