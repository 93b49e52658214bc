from gametool.arena.forfeits import Forfeits
from gametool.terminal.entrants import forfeit_remarks


def test_forfeits_are_told_on_one_line_by_reason_with_the_first_in_full():
    some = Forfeits()
    some.add("crash", "ValueError: two\nlines")
    some.add("timeout")
    some.add("timeout")
    [remark] = forfeit_remarks(["good", "bad"], [Forfeits(), some])
    assert remark.plain == (
        "bad forfeited 3 games (2 timeout, 1 crash). --move-time allows longer. "
        "The first: ValueError: two lines"
    )
