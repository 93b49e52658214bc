from gametool.catan.engine import geometry as g


def ids(indexes):
    return [index + 1 for index in indexes]


def test_corners_are_numbered_as_colonizer_numbers_them():
    assert [ids(g.CORNER_TILES[c - 1]) for c in (1, 7, 8)] == [[5, 6, 10], [2, 5, 6], [2, 3, 6]]
    assert (g.TILE_CORNERS[1][0] + 1, g.TILE_CORNERS[0][0] + 1) == (25, 53)


def test_roads_follow_the_rings_and_then_the_spokes():
    named = ["{}-{}".format(*ids(ends)) for ends in g.ROAD_CORNERS]
    assert [named[road - 1] for road in (1, 6, 7, 24, 54)] == ["1-2", "6-1", "7-8", "24-7", "54-25"]
    assert " ".join(named[54:]) == (
        "1-7 2-10 3-13 4-16 5-19 6-22 8-26 9-29 11-31 12-34 14-36 15-39 17-41 18-44 20-46 21-49 "
        "23-51 24-54"
    )


def test_ports_serve_the_published_corners():
    named = " ".join("{}-{}".format(*ids(ends)) for ends in g.PORT_CORNERS)
    assert named == "52-53 25-26 29-30 32-33 35-36 39-40 42-43 45-46 49-50"
    assert [g.CORNER_PORT[corner - 1] for corner in (52, 53, 54)] == [0, 0, g.NO_PORT]


def test_the_tables_agree_with_each_other():
    assert g.CORNER_COUNT - len(g.ROAD_CORNERS) + g.TILE_COUNT == 1  # Euler's formula
    for corner in range(g.CORNER_COUNT):
        for road, neighbour in zip(
            g.CORNER_ROADS[corner], g.CORNER_NEIGHBOURS[corner], strict=True
        ):
            assert g.road_between(neighbour, corner) == road
    assert g.road_between(0, 2) == g.NO_ROAD
    assert ids(g.TILE_NEIGHBOURS[g.CENTRE_TILE]) == [5, 6, 9, 11, 14, 15]
