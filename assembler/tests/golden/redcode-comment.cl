;name Imp
; author unknown
move ^(0,0) ^(1,0) -> E
