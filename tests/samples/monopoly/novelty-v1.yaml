version: 1
name: Hard times
changes:
  - set: {go_increment: 100}
  - rent: {square: Boardwalk, rents: {bare: 100, hotel: 4000}}
  - dice_type: {distribution: biased}
  - width: {square: Income Tax, width: 3}
