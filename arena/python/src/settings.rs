//! Battle settings from keywords, by the table of settings.

use corelife_text as text;
use corelife_text::closest;
use corelife_vm::{Point, Preset, Setting, SettingValue, Size};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use crate::convert::value_error;

const PRESET: &str = "preset";

/// Each is in its range. Whether they suit some number of warriors is another matter.
#[pyclass(frozen, module = "_corelife.native")]
pub struct Settings(pub corelife_vm::Settings);

#[pymethods]
impl Settings {
    #[new]
    #[pyo3(signature = (keywords, origins = Vec::new()))]
    fn new(keywords: &Bound<PyDict>, origins: Vec<(u16, u16)>) -> PyResult<Self> {
        let preset = keywords.get_item(PRESET)?.filter(|name| !name.is_none());
        let mut settings = preset.map_or(Ok(Preset::STANDARD), |name| preset_named(&name))?.settings();
        for (name, given) in keywords {
            let name = name.str()?;
            let name = name.to_string_lossy();
            if name == PRESET {
                continue;
            }
            let setting = Setting::named(&name).ok_or_else(|| unknown(&name))?;
            let is_set = match value(setting, &given) {
                Ok(value) => setting.set(&mut settings, value).is_ok(),
                Err(error) if error.is_instance_of::<PyOverflowError>(given.py()) => false,
                Err(_) => return Err(PyTypeError::new_err(refusal(setting, &given)?)),
            };
            if !is_set {
                return Err(PyValueError::new_err(refusal(setting, &given)?));
            }
        }
        settings.origins = origins.into_iter().map(|(x, y)| Point::new(x, y)).collect();
        Ok(Self(settings))
    }

    fn keywords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let keywords = PyDict::new(py);
        for setting in Setting::ALL {
            let value = match setting.get(&self.0) {
                value if setting.is_unlimited(value) => Ok(py.None()),
                SettingValue::Size(size) => (size.width, size.height).into_py_any(py),
                SettingValue::Number(number) => number.into_py_any(py),
                SettingValue::Switch(is_on) => is_on.into_py_any(py),
            };
            keywords.set_item(setting.name, value?)?;
        }
        Ok(keywords)
    }

    fn origins(&self) -> Vec<(u16, u16)> {
        self.0.origins.iter().map(|origin| (origin.x, origin.y)).collect()
    }

    fn check(&self, warriors: usize) -> PyResult<()> {
        self.0.check(warriors).map_err(value_error)
    }
}

#[pyfunction]
pub fn preset_names() -> Vec<&'static str> {
    Preset::ALL.iter().map(|preset| preset.name).collect()
}

/// The preset that a source names, if any.
#[pyfunction]
pub fn preset_of(text: &str) -> Option<&'static str> {
    corelife_assembler::preset_of(text).map(|preset| preset.name)
}

fn preset_named(name: &Bound<PyAny>) -> PyResult<&'static Preset> {
    let refusal = || {
        let shown = text::shortened(&name.repr()?.to_string_lossy(), 60);
        PyResult::Ok(format!("preset must be one of {}, not {shown}", preset_names().join(", ")))
    };
    let Ok(text) = name.cast::<PyString>() else { return Err(PyTypeError::new_err(refusal()?)) };
    Preset::named(&text.to_string_lossy()).map_or_else(|| Err(PyValueError::new_err(refusal()?)), Ok)
}

fn value(setting: &Setting, given: &Bound<PyAny>) -> PyResult<SettingValue> {
    match setting.default_value() {
        SettingValue::Size(_) => {
            given.extract().map(|[width, height]: [u16; 2]| SettingValue::Size(Size::new(width, height)))
        }
        _ if let Some(no_limit) = setting.no_limit.filter(|_| given.is_none()) => Ok(SettingValue::Number(no_limit)),
        SettingValue::Number(_) if !given.is_instance_of::<PyBool>() => given.extract().map(SettingValue::Number),
        // `wild=False` or `ticks=True` is refused as a value of the wrong kind.
        _ => given.extract().map(SettingValue::Switch),
    }
}

fn refusal(setting: &Setting, given: &Bound<PyAny>) -> PyResult<String> {
    let is_switch = matches!(setting.default_value(), SettingValue::Switch(_));
    let allowed = if is_switch { "True or False".into() } else { setting.allowed() };
    Ok(format!("{} must be {allowed}, not {}", setting.name, text::shortened(&given.repr()?.to_string_lossy(), 60)))
}

fn unknown(name: &str) -> PyErr {
    let names: Vec<_> = Setting::ALL.iter().map(|setting| setting.name).chain([PRESET]).collect();
    let advice = match closest(name, names.iter().copied()) {
        Some(likely) => format!("did you mean '{likely}'?"),
        None => format!("the settings are {}", text::listed(&names)),
    };
    PyTypeError::new_err(format!("unexpected keyword argument '{name}'; {advice}"))
}
