//! Battle settings as JSON has them.

use std::fmt;

use corelife_text::{printable, shortened};
use corelife_vm::{Setting, SettingValue, Settings, Size};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The settings that every file has. One that is added later has its default in older files.
const ALWAYS_STORED: usize = 6;

/// How the refusal of a setting begins.
pub(crate) const UNKNOWN_SETTING: &str = "upgrade corelife: this release does not know the setting";

/// Settings that serialise as an object with a field for each [`Setting`]. Origins are never fixed in a league, and are
/// left out. A setting that this release does not know is refused, since battles without it would be other battles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredSettings(pub Settings);

impl From<&Settings> for StoredSettings {
    fn from(settings: &Settings) -> Self {
        let mut settings = settings.clone();
        settings.origins.clear();
        Self(settings)
    }
}

impl Serialize for StoredSettings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Setting::ALL.iter().map(|setting| {
            let value = match setting.get(&self.0) {
                value if setting.is_unlimited(value) => serde_json::Value::Null,
                SettingValue::Size(size) => serde_json::json!([size.width, size.height]),
                SettingValue::Number(number) => number.into(),
                SettingValue::Switch(is_on) => is_on.into(),
            };
            (setting.name, value)
        }))
    }
}

impl<'de> Deserialize<'de> for StoredSettings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(SettingsVisitor)
    }
}

struct SettingsVisitor;

impl<'de> Visitor<'de> for SettingsVisitor {
    type Value = StoredSettings;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("battle settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<StoredSettings, A::Error> {
        let mut settings = Settings::default();
        let mut missing = Vec::from_iter(&Setting::ALL[..ALWAYS_STORED]);
        while let Some(name) = fields.next_key::<String>()? {
            let Some(setting) = Setting::named(&name) else {
                return Err(A::Error::custom(format_args!("{UNKNOWN_SETTING} `{}`", shortened(&printable(&name), 40))));
            };
            let value = match setting.default_value() {
                SettingValue::Size(_) => fields.next_value().map(|(w, h)| SettingValue::Size(Size::new(w, h)))?,
                SettingValue::Number(_) if let Some(no_limit) = setting.no_limit => {
                    SettingValue::Number(fields.next_value::<Option<u64>>()?.unwrap_or(no_limit))
                }
                SettingValue::Number(_) => SettingValue::Number(fields.next_value()?),
                SettingValue::Switch(_) => SettingValue::Switch(fields.next_value()?),
            };
            setting.set(&mut settings, value).map_err(A::Error::custom)?;
            missing.retain(|&other| other != setting);
        }
        missing.first().map_or(Ok(StoredSettings(settings)), |setting| Err(A::Error::missing_field(setting.name)))
    }
}
