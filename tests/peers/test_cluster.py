"""reelmap-cluster on two real Ray nodes."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from conftest import tool

PROGRAM = Path(sys.executable).with_name("reelmap-cluster")
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # keeps the nodes on the loopback address
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_AUTH_TOKEN"] = secrets.token_hex()


@pytest.fixture
def cluster():
    from ray.cluster_utils import Cluster

    quick_to_notice = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 1000}
    node = {"num_cpus": 1, "object_store_memory": 80 << 20}
    nodes = Cluster(
        True, head_node_args={**node, "include_dashboard": False, "_system_config": quick_to_notice}
    )
    nodes.add_node(**node)
    yield nodes
    nodes.shutdown()


def kill_while_indexing(cluster, driver):
    (node,) = cluster.worker_nodes
    raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
    while driver.poll() is None:
        for worker in raylet.children():
            with suppress(psutil.NoSuchProcess):
                if any(file.path.endswith(".mp4") for file in worker.open_files()):
                    worker.kill()
                    cluster.remove_node(node, allow_graceful=False)
                    return
    pytest.fail("the second node indexed nothing")


def test_a_lost_node_costs_no_recording_and_repeats_none(cluster, run, talk, tmp_path):
    recordings = [tmp_path / f"archive/day {i}/zoom_0.mp4" for i in range(6)]
    for i, path in enumerate(recordings):
        path.parent.mkdir(parents=True)
        tool("ffmpeg", "-i", talk / "talk.mp4", "-t", 12 - i, "-c", "copy", path)
    broken = tmp_path / "archive/broken.mp4"
    broken.write_text("not yet copied")
    names = [str(path.relative_to(tmp_path)) for path in [*recordings, broken]]
    (tmp_path / "list.txt").write_text("\ufeff" + "\r\n".join(names) + "\r\n\r\n")
    command = [
        PROGRAM,
        "--address",
        cluster.address,
        "--list",
        tmp_path / "list.txt",
        "-o",
        tmp_path / "many",
    ]
    command += ["--deck", talk / "deck"]

    driver = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    kill_while_indexing(cluster, driver)
    printed, complained = driver.communicate()
    expected = [f"{broken}: failed", *(f"{path}: indexed" for path in recordings)]
    assert (driver.returncode, sorted(printed.splitlines()[:-2])) == (1, expected), complained
    assert f"{broken}: not a video or sound recording" in complained

    run("reelmap", "index", *recordings, "--deck", talk / "deck", "-o", tmp_path / "one")
    made = sorted(path.relative_to(tmp_path / "many") for path in tmp_path.glob("many/*/timeline.json"))
    assert made == sorted(path.relative_to(tmp_path / "one") for path in tmp_path.glob("one/*/timeline.json"))
    for path in made:
        many, one = (json.loads((tmp_path / library / path).read_text()) for library in ("many", "one"))
        assert many == one | {"run": many["run"]}
    assert len(run("reelmap", "search", "--in", tmp_path / "many", "--json", "roadmap").splitlines()) == 6

    shutil.copy(talk / "talk.mp4", broken)
    assert "1 indexed, 6 unchanged, 0 failed" in tool(*command).decode()


def test_bad_usage_needs_no_cluster(tmp_path):
    done = subprocess.run([PROGRAM, "a.mp4", "--start", "soon"], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 2 and "start takes seconds" in done.stderr
