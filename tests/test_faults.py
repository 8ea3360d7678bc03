"""Commands and servers that die in the middle of their work, on a graph that has authors and a correction already."""

import json
import shutil
import signal
import subprocess
import sys
from collections import Counter
from itertools import count

import psutil
import pytest

from kg.jobs import importing
from kg.server import control, state
from kg.server.workspace import locate
from kg.sources import demo
from kg.store import writeback
from kg.store.lease import Lease

# Small enough that the demo corpus takes several transactions.
BATCH, ROWS = 200, 40
# `byline`, but it stops for good inside its last chance to roll back, after a given number of commits.
STALLING = f"""
import itertools, signal, sys
from cli.main import main
from kg.store import writeback
from kg.jobs import importing
from kg.store.lease import Lease
importing.BATCH, writeback.ROWS_A_TRANSACTION = {BATCH}, {ROWS}
commits, allowed, check = itertools.count(), int(sys.argv.pop(1)), Lease.check
def stall(lease, tx):
    check(lease, tx)
    if next(commits) == allowed:
        print("stalled", flush=True)
        sys.stdin.read()
Lease.check = stall
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
main()
"""
FLAWS = """
MATCH (m:Mention)
WHERE COUNT { (m)-[:IS]->() } > 1 OR COUNT { (m)-[:ON]->() } <> 1 OR NOT (m)-[:NAMED]->() AND m.collective IS NULL
RETURN 'mention ' + m.id AS flaw
UNION MATCH (r:Record)-[:OF]->(p) WHERE any(id IN r.mentions WHERE NOT EXISTS { (:Mention {id: id})-[:ON]->(p) })
RETURN 'record ' + r.key AS flaw
UNION MATCH (p:Paper) WHERE NOT (p)<-[:OF]-() RETURN 'paper ' + p.id AS flaw
UNION MATCH (a:Author) WHERE a.paperCount <> COUNT { (a)<-[:IS]-() } RETURN 'author ' + a.id AS flaw
UNION MATCH (r:RetiredAuthor)-[:BECAME]->(a) WHERE NOT a:Author RETURN 'retired author ' + r.id AS flaw
"""


class Death(BaseException):
    pass


class Scene:
    """A graph, a command that changes it, and what that command makes of it when nothing goes wrong."""

    def __init__(self, graph, cypher, byline):
        self.graph, self.cypher, self.byline = graph, cypher, byline

    def run(self, *arguments):
        outcome = self.byline(*arguments)
        assert outcome.code == 0, outcome.stderr
        return outcome

    def authors(self):
        rows = self.cypher("MATCH (p)<-[:ON]-(m)-[:IS]->(a) RETURN p.id + '#' + m.position AS mention, a.id AS id")
        return {row["mention"]: row["id"] for row in rows}

    def facts(self):
        kinds = self.cypher("MATCH (n) RETURN labels(n)[0] AS kind UNION ALL MATCH ()-[r]->() RETURN type(r) AS kind")
        return self.authors(), Counter(row["kind"] for row in kinds)

    def rehearse(self, command, folder):
        self.command, self.cache = command, shutil.copytree(self.graph.cache, folder / "cache")
        self.nodes = self.cypher("MATCH (n) RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS values")
        self.links = self.cypher(
            "MATCH (a)-[r]->(b) RETURN elementId(a) AS a, elementId(b) AS b, type(r) AS type, properties(r) AS values"
        )
        self.before = self.facts()
        self.run(*command)
        self.after = self.facts()
        assert self.after != self.before

    def reset(self):
        place = {node["id"]: at for at, node in enumerate(self.nodes)}
        self.cypher("MATCH (n) DETACH DELETE n")
        self.cypher(
            "UNWIND $nodes AS node CREATE (n:$(node.labels)) SET n = node.values WITH collect(n) AS made "
            "UNWIND $links AS link WITH link, made[link.a] AS a, made[link.b] AS b "
            "CREATE (a)-[r:$(link.type)]->(b) SET r = link.values",
            nodes=self.nodes,
            links=[link | {"a": place[link["a"]], "b": place[link["b"]]} for link in self.links],
        )
        shutil.rmtree(cache := self.graph.cache)
        shutil.copytree(self.cache, cache)

    def assert_whole_then_finished(self):
        """Readers find no half-written thing and nothing lost, and running the command again ends as it should."""
        assert self.cypher(FLAWS) == []
        authors, kinds = self.facts()
        assert authors.keys() >= self.before[0].keys()
        assert kinds["Correction"] >= self.before[1]["Correction"] > 0
        if self.command[0] == "merge":
            assert (authors, kinds) in (self.before, self.after)
        if (authors, kinds) != self.after or self.command[0] != "merge":
            self.run(*self.command)
        assert self.facts() == self.after


@pytest.fixture(scope="module")
def rehearsed():
    return {}


@pytest.fixture
def stage(graph, cypher, byline, rehearsed, tmp_path, monkeypatch):
    """Sets the scene for "import", "resolve" or "merge"."""
    monkeypatch.setattr(importing, "BATCH", BATCH)
    monkeypatch.setattr(writeback, "ROWS_A_TRANSACTION", ROWS)

    def prepare(job):
        scene = Scene(graph, cypher, byline)
        half = tmp_path / "half.jsonl"
        half.write_bytes(b"\n".join(demo.PAPERS.read_bytes().splitlines()[::2]))
        scene.run("run", half)
        authors = scene.authors()
        [(largest, _)] = Counter(sorted(authors.values())).most_common(1)
        loner = min(mention for mention, id in authors.items() if id == largest)
        scene.run("split", loner)
        if job == "resolve":
            scene.run("import", demo.PAPERS)
        commands = {"import": [demo.PAPERS], "resolve": ["--full"], "merge": [largest, scene.authors()[loner]]}
        scene.rehearse([job, *commands[job], *["--overrule"] * (job == "merge")], tmp_path)
        return scene

    def set_up(job):
        if job not in rehearsed:
            rehearsed[job] = prepare(job)
        rehearsed[job].byline = byline
        rehearsed[job].reset()
        return rehearsed[job]

    return set_up


@pytest.fixture
def stalled():
    """Starts a command, and returns its process once that is in the middle of a transaction."""
    children = []

    def start(scene):
        # A correction has only one commit.
        commits = 0 if scene.command[0] == "merge" else 2
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-c", STALLING, str(commits), *scene.command]
        children.append(child := subprocess.Popen(command, text=True, **pipes))
        assert child.stdout.readline() == "stalled\n", child.stderr.read()
        return child

    yield start
    for child in children:
        child.kill()


@pytest.fixture
def workspace(graph):
    return graph.workspace or pytest.skip("this needs the local server")


every_job = pytest.mark.parametrize("job", ["import", "resolve", "merge"])


@every_job
def test_a_command_may_end_after_any_of_its_commits(stage, job, monkeypatch):
    check = Lease.check
    for allowed in count():
        scene, commits = stage(job), count()

        def die(lease, tx, commits=commits, allowed=allowed):
            if next(commits) >= allowed:
                raise Death
            check(lease, tx)

        with monkeypatch.context() as patch:
            patch.setattr(Lease, "check", die)
            try:
                scene.run(*scene.command)
                break
            except Death:
                pass
        scene.assert_whole_then_finished()
    assert allowed >= (1 if job == "merge" else 4)


@every_job
def test_a_killed_command(stage, stalled, job):
    scene = stage(job)
    child = stalled(scene)
    assert scene.cypher(FLAWS) == []
    child.kill()
    child.wait()
    scene.assert_whole_then_finished()


@every_job
def test_a_command_restarts_a_killed_server_and_finishes(stage, workspace, job, monkeypatch, until):
    scene, commits, check = stage(job), count(), Lease.check
    server = state.running(workspace)

    def kill(lease, tx):
        if next(commits) == (0 if job == "merge" else 2):
            server.process().kill()
            until(lambda: not server.process())
        check(lease, tx)

    monkeypatch.setattr(Lease, "check", kill)
    code, _, stderr = scene.byline(*scene.command)
    # A second thread may have been committing. Nobody knows if that arrived, so it is not tried again.
    assert code == 0 or "run the command again" in stderr
    assert not server.process()
    scene.assert_whole_then_finished()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is no signal on Windows")
@every_job
def test_ctrl_c_leaves_no_traceback_and_no_worker(stage, stalled, job):
    scene = stage(job)
    child = stalled(scene)
    workers = psutil.Process(child.pid).children(recursive=True)
    child.send_signal(signal.SIGINT)
    _, stderr = child.communicate(timeout=120)
    assert child.returncode == 130 and "Traceback" not in stderr
    assert not psutil.wait_procs(workers, timeout=60)[1]
    scene.assert_whole_then_finished()


def test_a_second_writer_waits_for_the_first(stage, stalled, spawn):
    scene = stage("import")
    first, second = stalled(scene), spawn(*scene.command, "--json")
    assert "Waiting for another command that is changing the graph (import)\n" in iter(second.stderr.readline, "")
    first.communicate()
    report = json.loads(second.communicate()[0])
    assert (first.returncode, second.returncode, report["added"]) == (0, 0, 0)
    assert scene.facts() == scene.after


def test_a_backup_brings_back_ids_and_corrections(stage, workspace, tmp_path, monkeypatch):
    scene, file = stage("merge"), tmp_path / "graph.zip"
    history = scene.run("history", "--json").stdout
    scene.run("db", "backup", file)
    assert "exists already" in scene.byline("db", "backup", file).stderr
    scene.run(*scene.command)

    assert "--replace" in scene.byline("db", "restore", file).stderr
    damaged = bytearray(file.read_bytes())
    damaged[len(damaged) // 3 : len(damaged) // 2] = bytes(len(damaged) // 2 - len(damaged) // 3)
    (tmp_path / "damaged.zip").write_bytes(damaged)
    assert "damaged" in scene.byline("db", "restore", tmp_path / "damaged.zip", "--replace").stderr
    assert scene.facts() == scene.after

    replaced = json.loads(scene.run("db", "restore", file, "--replace", "--json").stdout)["replaced"]
    assert (workspace.server / replaced / "databases").is_dir()
    assert scene.facts() == scene.before

    elsewhere = locate(tmp_path / "elsewhere")
    monkeypatch.setenv("BYLINE_HOME", str(elsewhere.home))
    try:
        scene.run("db", "restore", file)
        assert scene.run("history", "--json").stdout == history
        assert elsewhere.password() != workspace.password()
    finally:
        control.stop(elsewhere)
