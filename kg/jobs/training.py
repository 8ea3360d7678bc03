"""From folders of labelled papers to a model file."""

from collections.abc import Sequence
from pathlib import Path

from kg.core.errors import BylineError
from kg.core.parallel import unsplit_sums
from kg.core.progress import Progress, silent
from kg.exports import targets
from kg.models.scorer import model
from kg.training import lessons, sets, trainer, views


def courses_of(folders: Sequence[Path], seed: int, progress: Progress = silent) -> list[lessons.Course]:
    """The courses of each set, by the sets' names, so that the order of the arguments leaves no trace."""
    for folder in folders:
        if not folder.is_dir():
            raise BylineError(f"{folder} is not a folder. A labelled set is a folder with papers.jsonl and labels.csv.")
    labelled = [
        (folder, sets.all_labels(folder)) for folder in sorted(map(Path.resolve, folders), key=lambda f: f.name)
    ]
    courses: list[lessons.Course] = []
    for folder, labels in labelled:
        for done, view in enumerate(views.views(sets.read_records(folder), labels, seed)):
            progress(f"Gathering evidence in {folder.name}", done, None)
            courses.append(lessons.course(folder.name, view, seed))
    return courses


def train_to_file(folders: Sequence[Path], out: Path, seed: int, progress: Progress = silent) -> None:
    if out.suffix != ".npz":
        raise BylineError(f"A model's file ends in .npz. Give --out a name such as {out.stem}.npz.")
    targets.check(out)
    with unsplit_sums():
        model.save(trainer.train(courses_of(folders, seed, progress), seed, progress=progress), out)
