//! `corelife presets`.

use std::io::Write;

use anyhow::Result;
use corelife_league::StoredSettings;
use corelife_vm::{Preset, Setting, SettingValue};
use corelife_warriors::built_in_names_of;
use serde_json::json;

use crate::{flags, terminal};

/// List the games that --preset names, with their settings and built-in warriors
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife presets
  corelife score mine.cl --preset nano")]
pub(super) struct Presets {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Presets {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let built_ins = |preset| Vec::from_iter(built_in_names_of(preset));
        if self.json {
            let describe = |preset: &'static Preset| {
                let settings = StoredSettings(preset.settings());
                json!({ "name": preset.name, "summary": preset.summary, "settings": settings, "built_ins": built_ins(preset) })
            };
            return terminal::write_json(out, &json!({ "presets": Vec::from_iter(Preset::ALL.iter().map(describe)) }));
        }
        let shown =
            || Setting::ALL.iter().filter(|setting| !matches!(setting.default_value(), SettingValue::Switch(_)));
        let titles = ["preset".into()].into_iter().chain(shown().map(|it| format!(">{}", it.name.replace('_', "-"))));
        let rows = Preset::ALL.iter().map(|preset| {
            let values = shown().map(|setting| flags::typed(setting, setting.get(&preset.settings())));
            [preset.name.into()].into_iter().chain(values).collect()
        });
        writeln!(out, "{}\n", terminal::table(&titles.collect::<Vec<String>>(), rows))?;
        let rows = Preset::ALL
            .iter()
            .map(|preset| vec![preset.name.into(), preset.summary.into(), built_ins(preset).join(", ")]);
        Ok(writeln!(out, "{}", terminal::wrapped_table(&["preset", "the game", "built-ins"], rows))?)
    }
}
