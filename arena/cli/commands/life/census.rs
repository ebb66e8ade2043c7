//! `--census` and `--search`: what one pattern leaves, or many soups.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;
use corelife_life::census::{Census, Ending, Findings, ObjectCount, Search, Soups};
use corelife_life::{Options, Rule, Space};
use corelife_text::{counted, grouped};
use serde::Serialize;

use super::report::Setting;
use crate::terminal;

#[derive(Serialize)]
struct ObjectJson<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    count: u64,
    /// Of the first soup that left one.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl<'a> ObjectJson<'a> {
    fn of(object: &'a ObjectCount, seed: Option<u64>) -> Self {
        Self { apgcode: &object.apgcode, name: object.name, count: object.count, seed }
    }
}

#[derive(Serialize)]
pub(super) struct CensusJson<'a> {
    ending: &'static str,
    settled_at: Option<u128>,
    generation: u128,
    population: u128,
    objects: Vec<ObjectJson<'a>>,
}

impl<'a> CensusJson<'a> {
    pub fn of(census: &'a Census) -> Self {
        Self {
            ending: census.ending.name(),
            settled_at: census.settled_at(),
            generation: census.generation,
            population: census.population,
            objects: census.objects.iter().map(|object| ObjectJson::of(object, None)).collect(),
        }
    }
}

/// A result, with what was run beside it.
#[derive(Serialize)]
struct WithSetting<T> {
    #[serde(flatten)]
    result: T,
    within: u128,
    #[serde(flatten)]
    setting: Setting,
}

pub(super) fn json(out: &mut dyn Write, census: &Census, within: u128, setting: Setting) -> Result<()> {
    terminal::write_json(out, &WithSetting { result: CensusJson::of(census), within, setting })
}

pub(super) fn plain(out: &mut dyn Write, census: &Census) -> Result<()> {
    let advice = if census.ending == Ending::Unsettled { "; --generations looks further" } else { "" };
    writeln!(out, "{census}{advice}")?;
    if !census.objects.is_empty() {
        let row = |it: &ObjectCount| vec![grouped(it.count), it.name.unwrap_or_default().into(), it.apgcode.clone()];
        writeln!(out, "\n{}", terminal::table(&[">count", "name", "apgcode"], census.objects.iter().map(row)))?;
    }
    Ok(())
}

#[derive(Serialize)]
struct SoupsJson<'a> {
    count: u64,
    seeds: &'a [u64],
}

#[derive(Serialize)]
struct MethuselahJson {
    seed: u64,
    settled_at: u128,
}

#[derive(Serialize)]
struct FindingsJson<'a> {
    soups: u64,
    soup: (u32, u32),
    density: f64,
    objects: Vec<ObjectJson<'a>>,
    longest_lived: Vec<MethuselahJson>,
    growing: SoupsJson<'a>,
    unsettled: SoupsJson<'a>,
}

pub(super) fn search(out: &mut dyn Write, search: &Search, options: &Options, json: bool) -> Result<()> {
    let bar = terminal::progress_bar(search.soups, "soups");
    let findings = search.run(options, &|soups| {
        bar.inc(soups);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    let findings = findings?;
    if !json {
        return tell_findings(out, search, &findings);
    }
    let lives = findings.longest_lived.iter();
    let result = FindingsJson {
        soups: findings.soups,
        soup: search.size,
        density: search.density,
        objects: findings.objects.iter().map(|find| ObjectJson::of(&find.object, Some(find.seed))).collect(),
        longest_lived: lives.map(|soup| MethuselahJson { seed: soup.seed, settled_at: soup.settled_at }).collect(),
        growing: SoupsJson { count: findings.growing.count, seeds: &findings.growing.seeds },
        unsettled: SoupsJson { count: findings.unsettled.count, seeds: &findings.unsettled.seeds },
    };
    let setting = Setting::of(&search.soup(search.seed), Some(search.seed));
    terminal::write_json(out, &WithSetting { result, within: search.within, setting })
}

fn tell_findings(out: &mut dyn Write, search: &Search, findings: &Findings) -> Result<()> {
    let objects: u64 = findings.objects.iter().map(|find| find.object.count).sum();
    let (width, height) = search.size;
    let mean = objects as f64 / findings.soups as f64;
    let soups = counted(findings.soups, "soup");
    writeln!(out, "{soups} of {width} × {height} left {}, or {mean:.2} each", counted(objects, "object"))?;
    if objects > 0 {
        let rows = findings.objects.iter().map(|find| {
            let ObjectCount { apgcode, name, count, .. } = &find.object;
            vec![grouped(*count), find.seed.to_string(), name.unwrap_or_default().into(), apgcode.clone()]
        });
        writeln!(out, "\n{}", terminal::table(&[">count", ">first seed", "name", "apgcode"], rows))?;
    }
    if !findings.longest_lived.is_empty() {
        let rows = findings.longest_lived.iter().map(|soup| vec![soup.settled_at.to_string(), soup.seed.to_string()]);
        writeln!(out, "\nThe longest-lived:\n{}", terminal::table(&[">settles at", ">seed"], rows))?;
    }
    tell_soups(out, &findings.growing, "kept growing")?;
    tell_soups(out, &findings.unsettled, &format!("did not settle within {} generations", search.within))?;
    Ok(writeln!(out, "\nTo see one: corelife life {} --seed SEED --watch", soup_flags(search))?)
}

fn tell_soups(out: &mut dyn Write, soups: &Soups, what: &str) -> Result<()> {
    if soups.count > 0 {
        let seeds = soups.seeds.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
        let more = if soups.count > soups.seeds.len() as u64 { ", …" } else { "" };
        writeln!(out, "\n{} {what}, and left nothing in the table: seed {seeds}{more}", counted(soups.count, "soup"))?;
    }
    Ok(())
}

/// The flags that make one of a search's soups, but for its seed.
fn soup_flags(search: &Search) -> String {
    let mut flags = format!("--soup {}x{}", search.size.0, search.size.1);
    if search.density != 0.5 {
        flags += &format!(" --density {}", search.density);
    }
    if (search.rule, search.space) != (Rule::CONWAY, Space::PLANE) {
        let rule = search.soup(search.seed).rule_text();
        flags += &format!(" --rule {}", shlex::try_quote(&rule).expect("a rule has no control characters"));
    }
    flags
}
