version: 1
vary:
  tax:
    amounts:
      Luxury Tax: [75, 500]
  swap_colors:
  set:
    go_increment: [100]
