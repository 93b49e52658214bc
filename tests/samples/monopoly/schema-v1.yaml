version: 1
name: Village
rules:
  go_increment: 60
  starting_cash: 400
  houses_per_hotel: 2
dice:
  - faces: [1, 2, 3]
    weights: [1, 1, 2]
squares:
  - {name: Lock-up, kind: jail}
  - {name: Green, kind: go}
  - {name: Mill Lane, kind: street, color: Red, price: 60, mortgage: 30, house_price: 40, rents: [5, 20, 60, 150]}
  - {name: Well, kind: card, deck: Gossip}
  - {name: Café Row, kind: street, color: Red, price: 80, mortgage: 40, house_price: 40, rents: [8, 30, 90, 200]}
  - {name: Ferry, kind: railroad, price: 100, mortgage: 50, rents: [30], width: 2}
  - {name: Tithe, kind: tax, tax: 50, tax_percent: 10}
  - {name: Constable, kind: go_to_jail}
  - {name: Pump, kind: utility, price: 70, mortgage: 35, rents: [5]}
decks:
  Gossip:
    - {name: fair_day, effect: advance, destination: Green, salary: false}
    - {name: lost_way, effect: move, steps: -1}
    - {name: harvest, effect: bank, amount: 25, copies: 3}
    - {name: all_aboard, effect: nearest_railroad, multiplier: 3}
    - {name: thirsty, effect: nearest_utility, multiplier: 7}
