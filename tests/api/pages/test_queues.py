from hypothesis import given, settings
from hypothesis import strategies as st

from api.pages import queues


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 250), st.randoms(use_true_random=False))
def test_every_open_question_is_asked_once_and_the_skipped_come_back(count, random):
    pairs = [(str(at), "b") for at in range(count)]
    settled, skipped, asked = set(), [], []
    queue = queues.Queue(lambda limit: [p for p in pairs if p not in settled][:limit], lambda pair: pair not in settled)
    pair = None
    while pair := queue.following(pair):
        assert pair not in settled and queue.left(pair).ahead > 0
        asked.append(pair)
        if random.random() < 0.3:
            skipped.append(pair)
        else:  # an answer may settle a later question too
            queue.settle(pair)
            settled |= {pair, random.choice(pairs[pairs.index(pair) :])}
    assert len(asked) == len(set(asked)) and set(pairs) - settled == set(skipped)
    assert queue.left(None).skipped == len(skipped) and queue.following(None) == next(iter(skipped), None)
