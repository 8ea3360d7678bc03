"""From folders of labelled papers to a model file."""

from collections.abc import Sequence
from pathlib import Path

from kg.core.errors import BylineError
from kg.core.parallel import unsplit_sums
from kg.core.progress import Progress, silent
from kg.exports import targets
from kg.models.scorer import model
from kg.training import sets, shards, trainer, views


def training_sets(folders: Sequence[Path], seed: int, progress: Progress = silent) -> list[shards.TrainingSet]:
    """The views of each set, in the order of the sets' names, so that that of the arguments leaves no trace."""
    for folder in folders:
        if not folder.is_dir():
            raise BylineError(f"{folder} is not a folder. A labelled set is a folder with papers.jsonl and labels.csv.")
    labelled = [
        (folder, sets.all_labels(folder)) for folder in sorted(map(Path.resolve, folders), key=lambda f: f.name)
    ]
    found: list[shards.TrainingSet] = []
    for folder, labels in labelled:
        for done, view in enumerate(views.views(sets.read_records(folder), labels, seed)):
            progress(f"Gathering evidence in {folder.name}", done, None)
            found.append(shards.training_set(folder.name, view, seed))
    return found


def train_to_file(folders: Sequence[Path], out: Path, seed: int, progress: Progress = silent) -> None:
    if out.suffix != ".npz":
        raise BylineError(f"A model's file ends in .npz. Give it a name such as {out.stem}.npz.")
    targets.check(out)
    with unsplit_sums():
        model.save(trainer.train(training_sets(folders, seed, progress), seed, progress=progress), out)
