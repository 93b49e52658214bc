# yaml-language-server: $schema=monopoly.schema.json
#
# The US board, with the decks of 2008. Copy it, change it, and play it with `--schema FILE`.
version: 1
name: Standard

# Only what departs from the rulebook, such as `go_increment: 100`.
# `gametool monopoly schema` lists every setting.
rules: {}

dice:
  - faces: [1, 2, 3, 4, 5, 6]
  - faces: [1, 2, 3, 4, 5, 6]

# In the order of play. A street's rents run from bare, through each house, to the hotel.
# A railroad's are for one owned, two owned and so on; a utility's likewise multiply the throw.
squares:
  - {name: Go, kind: go}
  - {name: Mediterranean Avenue, kind: street, color: Brown,
     price: 60, mortgage: 30, house_price: 50, rents: [2, 10, 30, 90, 160, 250]}
  - {name: Community Chest, kind: card, deck: Community Chest}
  - {name: Baltic Avenue, kind: street, color: Brown,
     price: 60, mortgage: 30, house_price: 50, rents: [4, 20, 60, 180, 320, 450]}
  - {name: Income Tax, kind: tax, tax: 200}
  - {name: Reading Railroad, kind: railroad,
     price: 200, mortgage: 100, rents: [25, 50, 100, 200]}
  - {name: Oriental Avenue, kind: street, color: Light Blue,
     price: 100, mortgage: 50, house_price: 50, rents: [6, 30, 90, 270, 400, 550]}
  - {name: Chance, kind: card, deck: Chance}
  - {name: Vermont Avenue, kind: street, color: Light Blue,
     price: 100, mortgage: 50, house_price: 50, rents: [6, 30, 90, 270, 400, 550]}
  - {name: Connecticut Avenue, kind: street, color: Light Blue,
     price: 120, mortgage: 60, house_price: 50, rents: [8, 40, 100, 300, 450, 600]}

  - {name: Jail, kind: jail}
  - {name: St. Charles Place, kind: street, color: Pink,
     price: 140, mortgage: 70, house_price: 100, rents: [10, 50, 150, 450, 625, 750]}
  - {name: Electric Company, kind: utility,
     price: 150, mortgage: 75, rents: [4, 10]}
  - {name: States Avenue, kind: street, color: Pink,
     price: 140, mortgage: 70, house_price: 100, rents: [10, 50, 150, 450, 625, 750]}
  - {name: Virginia Avenue, kind: street, color: Pink,
     price: 160, mortgage: 80, house_price: 100, rents: [12, 60, 180, 500, 700, 900]}
  - {name: Pennsylvania Railroad, kind: railroad,
     price: 200, mortgage: 100, rents: [25, 50, 100, 200]}
  - {name: St. James Place, kind: street, color: Orange,
     price: 180, mortgage: 90, house_price: 100, rents: [14, 70, 200, 550, 750, 950]}
  - {name: Community Chest, kind: card, deck: Community Chest}
  - {name: Tennessee Avenue, kind: street, color: Orange,
     price: 180, mortgage: 90, house_price: 100, rents: [14, 70, 200, 550, 750, 950]}
  - {name: New York Avenue, kind: street, color: Orange,
     price: 200, mortgage: 100, house_price: 100, rents: [16, 80, 220, 600, 800, 1000]}

  - {name: Free Parking, kind: free_parking}
  - {name: Kentucky Avenue, kind: street, color: Red,
     price: 220, mortgage: 110, house_price: 150, rents: [18, 90, 250, 700, 875, 1050]}
  - {name: Chance, kind: card, deck: Chance}
  - {name: Indiana Avenue, kind: street, color: Red,
     price: 220, mortgage: 110, house_price: 150, rents: [18, 90, 250, 700, 875, 1050]}
  - {name: Illinois Avenue, kind: street, color: Red,
     price: 240, mortgage: 120, house_price: 150, rents: [20, 100, 300, 750, 925, 1100]}
  - {name: B&O Railroad, kind: railroad,
     price: 200, mortgage: 100, rents: [25, 50, 100, 200]}
  - {name: Atlantic Avenue, kind: street, color: Yellow,
     price: 260, mortgage: 130, house_price: 150, rents: [22, 110, 330, 800, 975, 1150]}
  - {name: Ventnor Avenue, kind: street, color: Yellow,
     price: 260, mortgage: 130, house_price: 150, rents: [22, 110, 330, 800, 975, 1150]}
  - {name: Water Works, kind: utility,
     price: 150, mortgage: 75, rents: [4, 10]}
  - {name: Marvin Gardens, kind: street, color: Yellow,
     price: 280, mortgage: 140, house_price: 150, rents: [24, 120, 360, 850, 1025, 1200]}

  - {name: Go to Jail, kind: go_to_jail}
  - {name: Pacific Avenue, kind: street, color: Green,
     price: 300, mortgage: 150, house_price: 200, rents: [26, 130, 390, 900, 1100, 1275]}
  - {name: North Carolina Avenue, kind: street, color: Green,
     price: 300, mortgage: 150, house_price: 200, rents: [26, 130, 390, 900, 1100, 1275]}
  - {name: Community Chest, kind: card, deck: Community Chest}
  - {name: Pennsylvania Avenue, kind: street, color: Green,
     price: 320, mortgage: 160, house_price: 200, rents: [28, 150, 450, 1000, 1200, 1400]}
  - {name: Short Line, kind: railroad,
     price: 200, mortgage: 100, rents: [25, 50, 100, 200]}
  - {name: Chance, kind: card, deck: Chance}
  - {name: Park Place, kind: street, color: Dark Blue,
     price: 350, mortgage: 175, house_price: 200, rents: [35, 175, 500, 1100, 1300, 1500]}
  - {name: Luxury Tax, kind: tax, tax: 100}
  - {name: Boardwalk, kind: street, color: Dark Blue,
     price: 400, mortgage: 200, house_price: 200, rents: [50, 200, 600, 1400, 1700, 2000]}

# An amount is what the player who draws the card gets, so a payment is negative.
decks:
  Chance:
    - {name: advance_to_go, effect: advance, destination: Go}
    - {name: go_to_illinois_avenue, effect: advance, destination: Illinois Avenue}
    - {name: go_to_st_charles, effect: advance, destination: St. Charles Place}
    - {name: go_to_reading_railroad, effect: advance, destination: Reading Railroad}
    - {name: go_to_boardwalk, effect: advance, destination: Boardwalk}
    - {name: go_to_nearest_railroad_pay_double, effect: nearest_railroad, multiplier: 2, copies: 2}
    - {name: go_to_nearest_utility, effect: nearest_utility, multiplier: 10}
    - {name: go_back_three_spaces, effect: move, steps: -3}
    - {name: go_to_jail, effect: go_to_jail}
    - {name: get_out_of_jail_free, effect: get_out_of_jail}
    - {name: bank_dividend, effect: bank, amount: 50}
    - {name: building_loan_matures, effect: bank, amount: 150}
    - {name: pay_poor_tax, effect: bank, amount: -15}
    - {name: elected_board_chairman, effect: each_player, amount: -50}
    - {name: general_repairs, effect: repairs, per_house: 25, per_hotel: 100}
  Community Chest:
    - {name: advance_to_go, effect: advance, destination: Go}
    - {name: go_to_jail, effect: go_to_jail}
    - {name: get_out_of_jail_free, effect: get_out_of_jail}
    - {name: bank_error, effect: bank, amount: 200}
    - {name: holiday_fund_matures, effect: bank, amount: 100}
    - {name: life_insurance_matures, effect: bank, amount: 100}
    - {name: inherit_money, effect: bank, amount: 100}
    - {name: sale_of_stock, effect: bank, amount: 50}
    - {name: consultancy_fee, effect: bank, amount: 25}
    - {name: income_tax_refund, effect: bank, amount: 20}
    - {name: win_beauty_contest, effect: bank, amount: 10}
    - {name: doctor_fee, effect: bank, amount: -50}
    - {name: hospital_fee, effect: bank, amount: -100}
    - {name: school_fee, effect: bank, amount: -50}
    - {name: birthday, effect: each_player, amount: 10}
    - {name: street_repairs, effect: repairs, per_house: 40, per_hotel: 115}
