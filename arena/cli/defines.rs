//! `-D NAME=VALUE`: new values for warriors' constants.

use anyhow::{Result, bail, ensure};
use corelife_assembler::{Constant, Define};
use corelife_text::closest;
use corelife_text::counted;

#[derive(clap::Args, Clone, Default)]
pub(crate) struct DefineArgs {
    /// Give a constant another value, in each named warrior that has it; 2:NAME=VALUE changes only the second
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = scoped_define)]
    defines: Vec<ScopedDefine>,
}

#[derive(Clone)]
struct ScopedDefine {
    /// The one warrior that it is for, counted from 0.
    warrior: Option<usize>,
    define: Define,
}

impl ScopedDefine {
    fn is_for(&self, warrior: usize) -> bool {
        self.warrior.is_none_or(|only| only == warrior)
    }
}

fn scoped_define(text: &str) -> Result<ScopedDefine> {
    let Some((number, rest)) = text.split_once(':').filter(|(number, _)| !number.contains('=')) else {
        return Ok(ScopedDefine { warrior: None, define: text.parse()? });
    };
    let Ok(number @ 1..) = number.trim().parse::<usize>() else {
        bail!("before a colon comes the number of a warrior, from 1, as in 2:STEP=7");
    };
    Ok(ScopedDefine { warrior: Some(number - 1), define: rest.parse()? })
}

impl DefineArgs {
    /// The values for the warrior at this place in the command.
    pub fn of(&self, warrior: usize) -> Vec<Define> {
        self.defines.iter().filter(|one| one.is_for(warrior)).map(|one| one.define.clone()).collect()
    }

    /// Refuses a value that none of these warriors' constants would take.
    pub fn check(&self, warriors: &[&[Constant]]) -> Result<()> {
        for scoped @ ScopedDefine { warrior, define } in &self.defines {
            let number = warrior.map_or(0, |warrior| warrior + 1);
            let named = counted(warriors.len() as u64, "warrior");
            ensure!(
                number <= warriors.len(),
                "-D {number}:{define} is for warrior {number}, but the command names {named}"
            );
            let constants =
                warriors.iter().enumerate().filter(|(place, _)| scoped.is_for(*place)).flat_map(|(_, all)| *all);
            if !constants.clone().any(|constant| constant.is_named(&define.name)) {
                let lack = if number == 0 { "no warrior has a".into() } else { format!("warrior {number} has no") };
                let guess = closest(&define.name, constants.map(|constant| constant.name.as_str()));
                let advice = guess.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
                bail!("-D {define}: {lack} constant called `{}`{advice}", define.name);
            }
        }
        Ok(())
    }
}
