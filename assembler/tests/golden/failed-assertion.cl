.const STEP 4
.assert WIDTH % STEP != 0 && WIDTH >= 64
nop
