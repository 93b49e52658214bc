# yaml-language-server: $schema=monopoly-novelty-schema.schema.json
#
# What may vary when novelties are drawn. It names no square or card, so it suits any board.
# Each operation that is listed is as likely as any other; leave one out to keep it from being drawn.
version: 1
vary:
  # Class: how many there are of something, or what type it is
  dice:
    count: [1, 2, 3, 4, 5, 6]
    sides: [4, 6, 8, 10, 12, 20]
  card_copies:
    copies: [0, 2, 3, 5, 10, 20]
  dice_type:
    distribution: [uniform, biased]
    type: [consecutive, even_only, odd_only]
  card_effect:
    replaces: [repairs, bank]
    becomes:
      - {effect: repairs, per_house: 70, per_hotel: 145}
      - {effect: each_player, amount: 50}
      - {effect: go_to_jail}

  # Attribute: a colour, a sum of money or a rule
  color_streets: {}
  color_street: {}
  swap_colors: {}
  tax: {times: [0.5, 2, 3, 4]}
  mortgage: {times: [0.5, 2, 3, 4]}
  price: {times: [0.5, 2, 3, 4]}
  house_price: {times: [0.5, 2, 3, 4]}
  rent: {times: [0.5, 2, 3, 4]}
  card_amount: {times: [0.5, 2, 3, 4]}
  card_destination: {}
  mortgage_interest: {percent: [1, 5, 20, 40, 70]}
  mortgage_total: {percent: [1, 5, 10, 20, 40, 70]}
  set:
    go_increment: [0, 100, 300, 400]
    starting_cash: [500, 1000, 2000, 3000]
    go_landing_bonus: [200]
    free_parking_bonus: [100, 500]
    free_parking_jackpot: [true]
    doubles: [true, false]
    jail_fine: [0, 100, 200]
    jail_turns: [1, 2, 5]
    rent_in_jail: [false]
    auctions: [false]
    full_set_rent_multiplier: [1, 3, 4]
    houses: [16, 24, 48]
    hotels: [4, 8, 20]
    houses_per_hotel: [2, 3]
    even_building: [false]
    building_refund_percent: [25, 75, 100]

  # Representation: the shape of the board
  reorder_color: {}
  reorder_board: {}
  width: {width: [2, 3, 4, 5]}
