//! The instruction set: each mnemonic's name, operands and meaning, in one table.

use std::fmt;

/// What an instruction needs of one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A plain pair that the cell only holds. It takes no mode but `#`.
    Held,
    /// A value, or a square that stands for its value.
    Value,
    /// A square.
    Square,
}

macro_rules! mnemonics {
    ($($variant:ident $name:literal [$($role:ident),+] $summary:literal;)+) => {
        /// What a cell does when a thread runs it.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Mnemonic {
            #[default]
            $(#[doc = concat!("`", $name, "`: ", $summary, ".")] $variant,)+
        }

        impl Mnemonic {
            /// Every mnemonic, in the order of the rules.
            pub const ALL: &'static [Mnemonic] = &[$(Self::$variant),+];

            /// The name as it is written in source, in lower case.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            /// One role for each operand that the instruction takes.
            pub const fn roles(self) -> &'static [Role] {
                match self { $(Self::$variant => &[$(Role::$role),+]),+ }
            }

            /// What the instruction does, in a few words. `V` is a value, `S` a square and `B` what is tested.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary),+ }
            }
        }
    };
}

mnemonics! {
    Data "data" [Held] "holds a value, and ends a thread that runs it";
    Nop "nop" [Held] "does nothing, and holds a value";
    Move "move" [Value, Square] "copies V's cell to S, or writes a value there as data";
    Add "add" [Value, Square] "adds V to S";
    Sub "sub" [Value, Square] "subtracts V from S";
    Mult "mult" [Value, Square] "multiplies S by V";
    Div "div" [Value, Square] "divides S by V, rounding down";
    Mod "mod" [Value, Square] "sets S to S mod V";
    And "and" [Value, Square] "sets S to the bitwise and of S and V";
    Or "or" [Value, Square] "sets S to the bitwise or of S and V";
    Not "not" [Square] "sets S to -1-S";
    Rand "rand" [Value, Square] "sets S to a random pair below V";
    Jmp "jmp" [Square] "jumps to S";
    Split "split" [Square] "follows the flow, and also starts a thread at S";
    Prot "prot" [Square] "turns S's shield on";
    SetN "setn" [Square] "adds north to S's flow";
    SetE "sete" [Square] "adds east to S's flow";
    SetS "sets" [Square] "adds south to S's flow";
    SetW "setw" [Square] "adds west to S's flow";
    RstN "rstn" [Square] "removes north from S's flow";
    RstE "rste" [Square] "removes east from S's flow";
    RstS "rsts" [Square] "removes south from S's flow";
    RstW "rstw" [Square] "removes west from S's flow";
    Sow "sow" [Square] "makes S alive in this warrior's colour, if the seed takes";
    Reap "reap" [Square] "makes S dead";
    JmpXz "jmpxz" [Square, Value] "jumps to S if B's X is zero";
    JmpXn "jmpxn" [Square, Value] "jumps to S if B's X is not zero";
    JmpYz "jmpyz" [Square, Value] "jumps to S if B's Y is zero";
    JmpYn "jmpyn" [Square, Value] "jumps to S if B's Y is not zero";
    JmpBz "jmpbz" [Square, Value] "jumps to S if both numbers of B are zero";
    JmpBn "jmpbn" [Square, Value] "jumps to S if neither number of B is zero";
    JmpRz "jmprz" [Square, Value] "jumps to S if both numbers of a random pair below B are zero";
    JmpRn "jmprn" [Square, Value] "jumps to S if neither number of a random pair below B is zero";
    JmpNs "jmpns" [Square, Square] "jumps to S if B's flow has north";
    JmpEs "jmpes" [Square, Square] "jumps to S if B's flow has east";
    JmpSs "jmpss" [Square, Square] "jumps to S if B's flow has south";
    JmpWs "jmpws" [Square, Square] "jumps to S if B's flow has west";
    JmpNr "jmpnr" [Square, Square] "jumps to S if B's flow lacks north";
    JmpEr "jmper" [Square, Square] "jumps to S if B's flow lacks east";
    JmpSr "jmpsr" [Square, Square] "jumps to S if B's flow lacks south";
    JmpWr "jmpwr" [Square, Square] "jumps to S if B's flow lacks west";
    JmpMt "jmpmt" [Square, Square] "jumps to S if B is mine";
    JmpMf "jmpmf" [Square, Square] "jumps to S if B is not mine";
    JmpOt "jmpot" [Square, Square] "jumps to S if B is another warrior's";
    JmpOf "jmpof" [Square, Square] "jumps to S if B is not another warrior's";
    JmpCt "jmpct" [Square, Square] "jumps to S if B holds code";
    JmpCf "jmpcf" [Square, Square] "jumps to S if B holds no code";
    JmpLt "jmplt" [Square, Square] "jumps to S if B is alive";
    JmpLf "jmplf" [Square, Square] "jumps to S if B is not alive";
}

impl Mnemonic {
    /// The mnemonic with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|mnemonic| mnemonic.name().eq_ignore_ascii_case(name))
    }

    /// Whether this is `jmp` or one of its conditional forms.
    pub fn is_jump(self) -> bool {
        self.name().starts_with("jmp")
    }
}

impl fmt::Display for Mnemonic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
