.cell bomb(x,y) move (0,0) ^(x,y)
bomb(1) -> E | bomb (1) ^(2)
