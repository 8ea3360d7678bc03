import json
from zipfile import ZipFile

import neo4j
import pytest


@pytest.fixture
def nowhere(tmp_path, monkeypatch):
    monkeypatch.setenv("BYLINE_HOME", str(home := tmp_path / "workspace"))
    return home


def test_status_says_how_to_connect_and_stop_stops(byline, graph):
    if not graph.workspace:
        pytest.skip("this needs the local server")
    status = json.loads(byline("db", "start", "--json").stdout)
    password = graph.workspace.password()
    assert status["password_file"] == str(graph.workspace.password_file)
    with neo4j.GraphDatabase.driver(status["uri"], auth=(status["username"], password)) as driver:
        assert len(driver.execute_query("MATCH (graph:Byline) RETURN graph").records) == 1
    text = byline("db", "status").stdout
    assert status["uri"] in text and "0 papers" in text and password not in text

    assert "has stopped" in byline("db", "stop").stderr
    assert json.loads(byline("db", "status", "--json").stdout)["running"] is False
    assert "No Neo4j is running" in byline("db", "stop").stderr


@pytest.mark.parametrize(("arguments", "code"), [(["status"], 1), (["stop"], 0), (["backup", "graph.zip"], 1)])
def test_no_workspace_is_made_by_the_way(command, nowhere, arguments, code):
    assert command("db", *arguments).code == code
    assert not nowhere.exists()


@pytest.mark.parametrize("arguments", [["start"], ["stop"], ["backup", "graph.zip"], ["restore", "graph.zip"]])
def test_an_own_server_is_not_managed(command, monkeypatch, arguments):
    monkeypatch.setenv("NEO4J_URI", "bolt://neo4j.invalid")
    code, _, stderr = command("db", *arguments)
    assert code == 1 and "unset NEO4J_URI" in stderr


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (None, "No such file"),
        ({"papers.csv": ""}, "is no backup"),
        ({"byline.json": "[", "databases/neo4j/neostore": ""}, "damaged"),
        ({"byline.json": '{"format": 99}', "databases/neo4j/neostore": ""}, "Upgrade Byline"),
    ],
)
def test_a_file_that_is_no_usable_backup_changes_nothing(command, nowhere, tmp_path, members, message):
    if members:
        with ZipFile(tmp_path / "graph.zip", "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    code, _, stderr = command("db", "restore", tmp_path / "graph.zip")
    assert code == 1 and message in stderr
    assert not nowhere.exists()
