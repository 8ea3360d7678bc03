"""The report and other exports, beside the import of the same file: `python -m benchmarks.reporting [FILE]`."""

import json
import sys
from pathlib import Path

from benchmarks.harness import byline, ratio_row, scratch_workspace, shared


def main() -> None:
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else shared("data", "searches", "wos-journals", "papers.txt.gz")
    with scratch_workspace() as home:
        imported = byline("import", path).seconds
        byline("resolve")
        report = byline("report", home.with_name("report.html"), "--json")
        ratio_row("report / import", report.seconds, imported, 1 / 4)
        [leader] = json.loads(byline("figures", "--limit", 1, "--json").stdout)
        person = byline("report", home.with_name("person.html"), "--author", leader["author_id"])
        ratio_row("report on the most published person / import", person.seconds, imported)
        for name, what in (("authors.csv", "authors"), ("authors.xlsx", "authors"), ("papers.csv", "papers")):
            exported = byline("export", home.with_name(name), "--what", what)
            ratio_row(f"export {name} / import", exported.seconds, imported)
    print(f"the report on {json.loads(report.stdout)['papers']:,} papers took at most {report.peak_bytes / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
