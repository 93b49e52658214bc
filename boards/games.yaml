# yaml-language-server: $schema=../schemas/boards.schema.json
version: 1
games:
  # The game that Colonizer's author worked through.
  - id: 1
    tiles: [
      lumber, brick, rock,
      sheep, lumber, sheep, wheat,
      rock, sheep, brick, desert, sheep,
      wheat, lumber, brick, rock,
      lumber, wheat, wheat]
    ports: [rock, any, any, wheat, lumber, any, any, sheep, brick]
    spiral: {offset: 0, clockwise: false}
    players: {orange: [8, 18], black: [1, 20], blue: [24, 29], red: [22, 16]}
    roads:
      orange: [[8, 9], [17, 18]]
      black: [[1, 6], [20, 21]]
      blue: [[24, 54], [29, 30]]
      red: [[22, 23], [15, 16]]

  # A balanced board, with nobody on it yet.
  - id: 2
    tiles: [
      rock, lumber, brick,
      brick, sheep, wheat, lumber,
      sheep, wheat, rock, desert, wheat,
      brick, lumber, sheep, lumber,
      sheep, rock, wheat]
    ports: [lumber, sheep, wheat, any, any, any, any, rock, brick]
    spiral: {offset: 2, clockwise: false}

  # Rock is starved here, with 4 pips in all: see how the scarcity methods react.
  - id: 3
    tiles: [
      rock, brick, sheep,
      wheat, sheep, lumber, lumber,
      brick, sheep, wheat, lumber, rock,
      brick, wheat, wheat, desert,
      sheep, rock, lumber]
    ports: [any, rock, any, brick, any, wheat, any, lumber, sheep]
    spiral: {offset: 8, clockwise: false}
    players: {red: [18, 20], blue: [11, 4], white: [24, 15]}

  # Numbers that follow no spiral. Each player in turn took the best corner left.
  - id: 4
    tiles: [
      lumber, brick, sheep,
      wheat, rock, wheat, brick,
      lumber, sheep, lumber, sheep, lumber,
      wheat, rock, desert, rock,
      sheep, wheat, brick]
    ports: [sheep, any, wheat, lumber, any, any, brick, any, rock]
    numbers: [9, 4, 6, 10, 3, 10, 2, 8, 9, 11, 12, 11, 3, 8, 7, 5, 4, 5, 6]
    players: {red: [17, 6], blue: [8, 24], white: [21, 39], orange: [19, 14]}
