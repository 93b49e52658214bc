version: 1
games:
  - id: 1
    tiles: [lumber, brick, rock, sheep, lumber, sheep, wheat, rock, sheep, brick, desert, sheep, wheat,
      lumber, brick, rock, lumber, wheat, wheat]
    ports: [rock, any, any, wheat, lumber, any, any, sheep, brick]
    spiral: {offset: 0, clockwise: false}
    players:
      orange: [8, 18]
      black: [1, 20]
      blue: [24, 29]
      red: [22, 16]
    roads:
      orange:
      - [8, 9]
      - [17, 18]
      black:
      - [1, 6]
      - [20, 21]
      blue:
      - [24, 54]
      - [29, 30]
      red:
      - [22, 23]
      - [15, 16]
