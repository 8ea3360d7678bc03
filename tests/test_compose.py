"""Compose is checked as far as that goes without a Docker engine."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml

from kg.server import jars

ROOT = Path(__file__).parent.parent
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def test_ports_are_on_loopback_and_have_health_checks():
    published = [service for service in SERVICES.values() if "ports" in service]
    assert len(published) == 2
    for service in published:
        assert all(port.startswith("127.0.0.1:") for port in service["ports"])
        assert service["healthcheck"]["test"]


def test_neo4j_has_the_local_server_s_version_and_settings():
    [version] = (jar.version for jar in jars.locked() if jar.artifact == "neo4j")
    assert SERVICES["neo4j"]["image"] == f"neo4j:{version}-community"
    local = (ROOT / "kg/server/neo4j.conf").read_text().splitlines()
    settings = {
        f"{name.removeprefix('NEO4J_').replace('_', '.').replace('..', '_')}={value}"
        for name, value in SERVICES["neo4j"]["environment"].items()
        if name != "NEO4J_AUTH" and "memory" not in name
    }
    assert settings and settings <= set(local)


def test_the_manual_s_recipe_makes_a_password_that_the_image_takes(tmp_path):
    if not (shutil.which("openssl") and shutil.which("sh")):
        pytest.skip("the recipe needs a shell and openssl")
    [recipe] = re.findall(r'^echo "NEO4J_PASSWORD=.*', (ROOT / "docs/operations.md").read_text(encoding="utf-8"), re.M)
    for _ in range(20):
        subprocess.run(["sh", "-c", recipe], cwd=tmp_path, check=True)
        assert re.fullmatch(r"NEO4J_PASSWORD=[A-Za-z0-9]{8,}\n", (tmp_path / ".env").read_text())


def test_the_image_is_built_from_every_package_of_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert {f"!{package}" for package in packages} <= set((ROOT / ".dockerignore").read_text().splitlines())


def test_compose_accepts_the_file_only_with_a_password():
    for compose in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(compose[0]) and not subprocess.run([*compose, "version"], capture_output=True).returncode:
            break
    else:
        pytest.skip("Docker Compose is not installed")

    def config(**variables):
        command = [*compose, "--env-file", os.devnull, "--profile", "gpu", "config", "--services"]
        return subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True)

    assert "Put NEO4J_PASSWORD in .env" in config().stderr
    assert sorted(config(NEO4J_PASSWORD="for this test").stdout.split()) == ["api", "gpu", "neo4j"]
