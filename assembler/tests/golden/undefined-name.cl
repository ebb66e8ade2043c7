add (STEP) ^(traget) -> E | target: data
