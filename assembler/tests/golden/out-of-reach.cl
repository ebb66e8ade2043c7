.preset near
move (0,0) ^(40,0) -> E | move (0,0) ^(2,2) -> E | move (0,0) ^(^>0,-30) -> E | jmp &(0,0)
