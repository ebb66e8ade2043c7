//! Between them, the built-ins are an example of everything.

use corelife_vm::{Cell, Inner, Outer, Step};

use crate::record::{built_in, folder};

fn cells() -> Vec<Cell> {
    let programs = corelife::built_in_names().map(built_in);
    programs.flat_map(|program| program.cells().map(|(_, cell)| cell).collect::<Vec<_>>()).collect()
}

#[test]
fn every_addressing_mode_and_step_mark_is_used() {
    let operands: Vec<_> = cells().iter().flat_map(|cell| cell.operands().to_vec()).collect();
    for outer in Outer::ALL {
        assert!(operands.iter().any(|operand| operand.outer == outer), "outer mode {outer:?}");
    }
    for inner in Inner::ALL {
        assert!(operands.iter().any(|operand| operand.inner == inner), "inner mode {inner:?}");
    }
    for step in Step::ALL {
        assert!(operands.iter().any(|operand| operand.step_x == step), "{step:?} on X");
        assert!(operands.iter().any(|operand| operand.step_y == step), "{step:?} on Y");
    }
}

#[test]
fn every_family_of_instruction_is_used() {
    let single = "data nop move add sub mult div mod not rand jmp split prot sow reap".split(' ');
    let families = [
        "and or",
        "setn sete sets setw",
        "rstn rste rsts rstw",
        "jmpxz jmpxn",
        "jmpyz jmpyn",
        "jmpbz jmpbn",
        "jmprz jmprn",
        "jmpns jmpes jmpss jmpws jmpnr jmper jmpsr jmpwr",
        "jmpmt jmpmf",
        "jmpot jmpof",
        "jmpct jmpcf",
        "jmplt jmplf",
    ];
    let used: Vec<&str> = cells().iter().map(|cell| cell.mnemonic().name()).collect();
    for family in single.chain(families) {
        assert!(family.split(' ').any(|name| used.contains(&name)), "no built-in uses any of: {family}");
    }
}

#[test]
fn every_built_in_is_signed_and_laid_out() {
    for name in corelife::built_in_names() {
        let source = std::fs::read_to_string(folder("warriors").join(format!("{name}.cl"))).unwrap();
        let warrior = corelife_assembler::assemble(&source, "unnamed").warrior.unwrap();
        assert_eq!(warrior.author.as_deref(), Some("CoreLife"), "{}", warrior.name);
        assert!(warrior.win.is_some() && warrior.lose.is_some(), "{} has nothing to say", warrior.name);
        assert_eq!(corelife_assembler::format(&source, None).unwrap(), source, "{}", warrior.name);
    }
}
