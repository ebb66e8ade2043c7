nop ^(1,0) -> E
