.repeat 3
mov ^(0,0) ^(1,0) -> E | spl ^(0,0) | target
.end
