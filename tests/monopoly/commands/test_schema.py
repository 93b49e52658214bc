from pathlib import Path

import pytest

from tests.monopoly.schemas import SAMPLES, VILLAGE


@pytest.fixture
def schema(gametool):
    return lambda *arguments, **options: gametool("monopoly", "schema", *arguments, **options)


def test_the_bare_command_shows_the_board_within_eighty_columns(schema):
    shown = schema().stdout
    assert shown == schema("show").stdout
    assert all(word in shown for word in ("Boardwalk", "2,000", "bank_dividend", "go_increment"))
    assert max(map(len, shown.splitlines())) <= 80


def test_a_file_and_flags_need_no_subcommand(schema):
    assert schema(VILLAGE, "--set", "jail_fine=7", "--json").json["rules"]["jail_fine"] == 7
    assert "Village" in schema("-", stdin=VILLAGE.read_bytes()).stdout
    assert "Did you mean 'validate'" in schema("valdate").stderr


def test_names_stay_text(schema):
    name = "=[/x] :sheep: é\x1b[2J"
    arguments = (VILLAGE, "--set", f"name=x{name[1:]}", "--set", f"Pump.name={name}")
    assert "=[/x] :sheep: é[2J" in schema(*arguments).stdout
    assert "'=[/x]" in schema(*arguments, "--format", "csv").stdout


@pytest.mark.parametrize("target", ["yaml", "json", "gnome"])
def test_an_export_plays_the_same(schema, target):
    assert schema("export", "--to", target, "--set", "go_increment=5", "--out", "out").status == 0
    assert schema("diff", "standard", "out", "--json").json["differences"] == [
        {"key": "go_increment", "before": 200, "after": 5}
    ]


def test_an_export_to_gnome_warns_of_what_is_lost(schema):
    done = schema("export", "--to", "gnome", "--set", "houses=9")
    assert done.json["go_increment"] == 200
    assert "cannot hold houses: it will use 32, not 9" in done.stderr


def test_validate_lists_every_fault_and_exits_with_two(schema):
    text = schema("export").stdout.replace("price: ", "price: x")
    Path("bad.yaml").write_text(text, "utf-8")
    done = schema("validate", "bad.yaml")
    assert (done.status, done.stdout, done.stderr.count("error: bad.yaml, line")) == (2, "", 50)
    done = schema("validate", "bad.yaml", "--json")
    assert (done.status, done.stdout.count('"where"')) == (2, 50)


@pytest.mark.parametrize("kind", ["schema", "novelty", "novelty schema"])
def test_validate_knows_each_type_of_file(schema, kind):
    file = SAMPLES / f"{kind.replace(' ', '-')}-v1.yaml"
    assert schema("validate", file).stdout.endswith(f"is a valid {kind}.\n")


def test_a_novelty_is_validated_against_its_board(schema):
    done = schema("validate", SAMPLES / "novelty-v1.yaml", "--schema", VILLAGE)
    assert done.status == 2
    assert "line 5, changes[1].rent: no square is called 'Boardwalk'" in done.stderr
    assert "line 7, changes[3].width" in done.stderr


def test_diff_shows_a_novelty_however_it_is_named(schema):
    novelty = SAMPLES / "novelty-v1.yaml"
    ways = (["standard", novelty], [novelty], ["--novelty", novelty])
    [shown] = {schema("diff", *way).stdout for way in ways}
    assert all(key in shown for key in ("go_increment", "dice", "Income Tax.width", "rents"))
    assert schema("diff", VILLAGE, VILLAGE).stdout == "They play the same.\n"
    assert schema("diff").status == 2


def test_list_shows_what_may_vary(schema):
    assert "go_increment: 0, 100, 300, 400" in schema("novelty", "--list").stdout
    operations = schema("novelty", "--list", "--class", "spatial", "--json").json["operations"]
    assert [each["operation"] for each in operations] == ["reorder_color", "reorder_board"]


def test_a_longer_sample_begins_as_a_shorter_one_does(schema):
    short, long = (schema("novelty", "--sample", n, "--seed", 1, "--json").json for n in (2, 4))
    assert (short["novelties"], len(long["novelties"])) == (long["novelties"][:2], 4)
    assert "--seed" in schema("novelty", "--sample", 1).stderr


def test_sampled_files_can_be_played(schema, gametool):
    assert schema("novelty", "--sample", 2, "--changes", 3, "--out", "drawn").status == 0
    files = sorted(Path("drawn").iterdir())
    assert [file.name for file in files] == ["novelty-1.yaml", "novelty-2.yaml"]
    played = gametool("monopoly", "simulate", "--novelty", files[0], "--max-turns", 20, "--json")
    assert played.json["games"] == 1
    assert "a file holds one" in schema("novelty", "--sample", 2, "--out", "two.yaml").stderr
