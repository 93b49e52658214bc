"""Real processes that are killed, refused by the disk, and set against each other."""

import time

import pytest

from gametool.catan.formats.game_file import read_game, write_game
from tests.catan.tracked import opened

SETUP_EVENTS = 20


@pytest.fixture
def file(tmp_path):
    write_game(tmp_path / "g.yaml", opened())
    return tmp_path / "g.yaml"


def recorded(file):
    return read_game(file).lines[SETUP_EVENTS:]


def test_a_kill_at_any_moment_loses_no_confirmed_event(spawn, file):
    for moment in range(4):
        before = len(recorded(file))
        tracker = spawn("catan", "track", file, "-")
        tracker.stdin.write("12\n" * 500)
        tracker.stdin.flush()
        first = tracker.stdout.readline()
        time.sleep(0.0037 * moment)
        tracker.kill()
        confirmed = (first + tracker.stdout.read()).count(" roll 12")
        assert 0 < confirmed <= len(recorded(file)) - before <= confirmed + 1


def test_a_full_disk_loses_no_confirmed_event(spawn, file):
    resource = pytest.importorskip("resource", reason="needs a limit on the size of files")
    room = file.stat().st_size + 50

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    environment = {"PYTHONDONTWRITEBYTECODE": "1"}
    tracker = spawn("catan", "track", file, "-", env=environment, preexec_fn=fill_up)
    echo, complaint = tracker.communicate("12\n" * 10)
    assert tracker.returncode == 1
    assert "cannot be written" in complaint
    assert len(recorded(file)) == echo.count(" roll 12") == 2
    assert not list(file.parent.glob("*.tmp"))


def test_two_writers_at_once_lose_nothing(spawn, file):
    writers = {name: spawn("catan", "track", file, "-") for name in ("red", "blue")}
    for batch in (1, 14):  # the first makes sure that both are running
        for name, writer in writers.items():
            writer.stdin.write(f"{name} +l\n{name} -l\n" * batch)
            writer.stdin.flush()
        for writer in writers.values():
            assert all(writer.stdout.readline() for _ in range(2 * batch))
    for name in writers:
        own = [line for line in recorded(file) if line.startswith(name)]
        assert own == [f"{name} gain 1 lumber", f"{name} lose 1 lumber"] * 15
