"""Disjoint sets of spellings, which never mix ROR ids, countries or the campuses of a system."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from kg.text.institutions.forms import Form
from kg.text.institutions.names import is_system
from kg.text.institutions.places import kilometres

# Towns this close are one site: a city and its suburbs.
NEAR_KM = 30


class Cluster:
    """The forms of one institution."""

    __slots__ = ("campus", "count", "country", "forms", "ror")

    def __init__(self, form: Form) -> None:
        self.forms, self.count, self.country, self.ror = [form], form.count, form.place.country, form.ror
        self.campus = form.place if form.place.city and is_system(form.terms) else None


class Clusters:
    def __init__(self, forms: Sequence[Form]) -> None:
        self.of = {form: Cluster(form) for form in forms}

    def among(self, forms: Iterable[Form]) -> list[Cluster]:
        return list(dict.fromkeys(self.of[form] for form in forms))

    def unite(self, one: Form, other: Form) -> None:
        """Unless their ROR ids differ, or their countries or campuses do and no shared id outweighs that."""
        large, small = self.of[one], self.of[other]
        if large is small or differ(large.ror, small.ror):
            return
        far = large.campus and small.campus and NEAR_KM < kilometres(large.campus, small.campus) < math.inf
        if (far or differ(large.country, small.country)) and not (large.ror and small.ror):
            return
        if len(large.forms) < len(small.forms):
            large, small = small, large
        if small.count > large.count:
            large.country = small.country or large.country
        large.campus = large.campus or small.campus
        large.forms += small.forms
        large.count += small.count
        large.country, large.ror = large.country or small.country, large.ror or small.ror
        for form in small.forms:
            self.of[form] = large

    def unite_all(self, forms: Sequence[Form]) -> None:
        """Each with the commonest that has a ROR id, which so takes those that have none."""
        if len(forms) > 1:
            first = max(forms, key=lambda form: (bool(self.of[form].ror), form.count))
            for form in forms:
                self.unite(first, form)

    def attach(self, form: Form, others: Iterable[Form], share: float) -> bool:
        """To the cluster that has this share of the others' affiliations, which is over a half, if one has."""
        counts: Counter[Cluster] = Counter()
        for other in others:
            if self.of[other] is not self.of[form]:
                counts[self.of[other]] += other.count
        for cluster, count in counts.most_common(1):
            if count >= share * counts.total():
                self.unite(form, cluster.forms[0])
                return True
        return False


def differ(one: str, other: str) -> bool:
    """Whether both are known, and are not the same."""
    return bool(one and other and one != other)
