# Friday's game
version: 1
board:
  tiles: [lumber, brick, rock, sheep, lumber, sheep, wheat, rock, sheep, brick, desert, sheep,
    wheat, lumber, brick, rock, lumber, wheat, wheat]
  ports: [rock, any, any, wheat, lumber, any, any, sheep, brick]
  spiral: {offset: 0, clockwise: false}
players: [orange, black, blue]
settings: {target: 12}
events:
  - orange settle 8
  - orange road 8 9
  - black settle 1
  - black road 1 6
  - blue settle 24
  - blue road 24 54
  - blue settle 29
  - blue road 29 30
  - black settle 20
  - black road 20 21
  - orange settle 18
  - orange road 17 18
  # The first round.
  - orange roll 10
  - orange road 9 10
  - black roll 7
  - black robber t3 orange  # nobody saw it
  - blue roll 9
  - '! blue buy knight'
