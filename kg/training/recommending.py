"""Training the recommenders on a corpus's own past: what it held up to a year, against what its authors did next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from kg.adversarial.adam import Adam
from kg.recommending.index import Index
from kg.recommending.kinds import What
from kg.recommending.publications import Bools, Ints, Publications, row
from kg.recommending.ranking import Ranker
from kg.recommending.signals import Candidates

# How many years after the cut-off count as the future.
HORIZON = 3
# A newcomer began to publish within so many years.
NEWCOMER_YEARS = 3
UNITS = 16
# Each step of training takes so many questions, each with so many of its candidates.
QUESTIONS_AT_ONCE, CANDIDATES = 64, 256
STEPS, RATE, DECAY = 800, 0.01, 0.004


class Question(NamedTuple):
    author: int
    allowed: Bools  # (authors,) or (papers,) what may be recommended: it existed, and was new to the author
    answers: Ints  # those of them that the author went on to write with, or to cite


def questions(whole: Publications, past: Index, what: What, most: int, seed: int = 0) -> list[Question]:
    """For a sample of the authors who have at least one answer. Only `whole` knows the future."""
    is_future = (whole.year > past.now) & (whole.year <= past.now + HORIZON)
    is_past = (whole.year > 0) & (whole.year <= past.now)
    papers_of, known = whole.teams.T.tocsr(), past.paper_counts > 0
    links = whole.cites[:, np.flatnonzero(is_past)] if what is What.PAPERS else whole.teams
    pool = {What.MENTORS: past.established, What.PAPERS: np.ones(is_past.sum(), bool)}.get(what, known)
    asking = known & (past.career < NEWCOMER_YEARS) if what is What.MENTORS else known
    found: list[Question] = []
    for author in np.random.default_rng(seed).permutation(np.flatnonzero(asking & (papers_of @ is_future > 0))):
        own, allowed = row(papers_of, author), pool.copy()
        allowed[links[own[is_past[own]]].indices] = False
        if what is What.PAPERS:
            allowed[row(past.papers_of, author)] = False
        answers = np.unique(links[own[is_future[own]]].indices)
        if allowed[answers].any():
            found.append(Question(int(author), allowed, answers[allowed[answers]]))
        if len(found) == most:
            break
    return found


def train(examples: Sequence[tuple[Candidates, Ints]], names: list[str], units: int = UNITS, seed: int = 0) -> Ranker:
    """A ranker over the named signals, from candidates and their answers, by a sampled softmax loss."""
    random = np.random.default_rng(seed)
    pairs = [(found, np.isin(found.numbers, answers)) for found, answers in examples]
    pairs = [(found, right) for found, right in pairs if right.any()]
    table = np.concatenate([np.stack([c.signals[name] for name in names], 1, dtype=np.float32) for c, _ in pairs])
    mean, spread = table.mean(axis=0, dtype=float), table.std(axis=0, dtype=float)
    spread[spread < 1e-3] = np.inf  # a signal that never varied gets no weight
    table -= mean
    table /= spread
    sizes, rights = np.array([len(right) for _, right in pairs]), np.array([right.sum() for _, right in pairs])
    starts, right_starts = np.cumsum(sizes) - sizes, np.cumsum(rights) - rights
    right_rows = np.flatnonzero(np.concatenate([right for _, right in pairs]))

    shapes = (len(names),), (units, len(names)), (units,), (units,)
    weights = [torch.tensor(random.normal(0, 0.1, shape), dtype=torch.float32, requires_grad=True) for shape in shapes]
    direct, hidden, bias, output = weights
    optimiser = Adam(weights, RATE)
    for step in range(STEPS):
        optimiser.rate = RATE * min(1, 2 * (1 - step / STEPS))
        asked = random.integers(len(pairs), size=(QUESTIONS_AT_ONCE, 1))
        answers = right_rows[right_starts[asked] + random.integers(rights[asked], size=(len(asked), 8))]
        others = starts[asked] + random.integers(sizes[asked], size=(len(asked), CANDIDATES))
        rows = torch.from_numpy(table[np.hstack([answers, others])])
        right, other = (rows @ direct + torch.tanh(rows @ hidden.T + bias) @ output).split([8, CANDIDATES], dim=1)
        loss = torch.nn.functional.softplus(other.logsumexp(dim=1, keepdim=True) - right).mean()
        optimiser.step(-loss - DECAY * sum(each.square().sum() for each in (direct, hidden, output)))

    linear, inner, offset, outer = (each.detach().numpy().astype(float) for each in weights)
    unscaled = linear / spread, inner / spread, offset - inner @ (mean / spread), outer
    return Ranker(names, *(each.round(4).tolist() for each in unscaled))
