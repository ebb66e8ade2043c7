//! Reading the part of a fixture that sets up its battle.

use std::str::FromStr;

use corelife_vm::{Battle, Point, Program, Settings, Size};

#[derive(Default)]
pub struct Fixture {
    settings: Settings,
    seed: u64,
    programs: Vec<Program>,
}

/// All that comes before the expectation.
pub fn input_of(text: &str) -> &str {
    text.split_once("\n== before\n").map_or(text, |(input, _)| input)
}

impl Fixture {
    pub fn parse(input: &str) -> Result<Self, String> {
        let mut fixture = Self::default();
        // What stands before the first heading says what the fixture shows.
        for section in format!("\n{input}").split("\n== ").skip(1) {
            let (heading, body) = section.split_once('\n').unwrap_or((section, ""));
            match heading.split_whitespace().collect::<Vec<_>>()[..] {
                ["settings"] => body.lines().try_for_each(|line| fixture.set(line))?,
                ["warrior"] => fixture.add_warrior(body)?,
                ["warrior", "at", origin] => {
                    let (x, y) = pair(origin, ',')?;
                    fixture.settings.origins.push(Point::new(x, y));
                    fixture.add_warrior(body)?;
                }
                _ => return Err(format!("unknown heading `== {heading}`")),
            }
        }
        Ok(fixture)
    }

    pub fn battle(&self) -> Result<Battle, String> {
        Battle::new(&self.programs, &self.settings, self.seed).map_err(|error| error.to_string())
    }

    fn set(&mut self, line: &str) -> Result<(), String> {
        let settings = &mut self.settings;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["seed", value] => self.seed = number(value)?,
            ["size", value] => settings.size = pair(value, 'x').map(|(width, height)| Size::new(width, height))?,
            ["ticks", value] => settings.tick_limit = number(value)?,
            ["max-threads", value] => settings.thread_limit = number(value)?,
            ["life-period", value] => settings.life_period = number(value)?,
            ["wild", value] => settings.wild_patterns = number(value)?,
            ["no-life"] => settings.life = false,
            _ => return Err(format!("unknown setting `{line}`")),
        }
        Ok(())
    }

    fn add_warrior(&mut self, source: &str) -> Result<(), String> {
        let warrior = corelife_assembler::assemble(source, "fixture").warrior;
        self.programs.push(warrior.ok_or_else(|| format!("this does not assemble:\n{source}"))?.program);
        Ok(())
    }
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("`{text}` is not a number in range"))
}

fn pair(text: &str, separator: char) -> Result<(u16, u16), String> {
    let (x, y) = text.split_once(separator).ok_or_else(|| format!("`{text}` lacks a `{separator}`"))?;
    Ok((number(x)?, number(y)?))
}
