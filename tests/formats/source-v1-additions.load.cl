.name Additions
.start start
move (^>0,3>) &(^2,2) -> ES  | move (^>13,-1>) &(^1,2) -> ESW | move (^>26,-1>) &(^0,2) -> ESW | move (^>39,3>) &(^-1,2) -> ESW | move (^>52,-1>) &(^-2,2) -> ESW | move (^>65,-1>) &(^-3,2) -> SW
move (^>1,3>) &(^2,1) -> NES | move (^>14,-1>) &(^1,1) -> NEW | move (^>27,-1>) &(^0,1) -> NEW | move (^>40,3>) &(^-1,1) -> NEW | move (^>53,-1>) &(^-2,1) -> NEW | move (^>66,-1>) &(^-3,1) -> NW
start: split ^(13,-2) -> NE  | jmp ^(-1,0)                    | data (13,-2)
