//! A package's YAML files. Keys that do not bear on judging are ignored.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, de::DeserializeOwned};
use serde_norway::Value;

use crate::{Error, Result, files};

pub(super) const MAX_BYTES: u64 = 1 << 20;

/// `problem.yaml`.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Metadata {
    pub problem_format_version: Option<String>,
    #[serde(rename = "type")]
    pub kind: Value,
    pub name: Value,
    pub source: Value,
    pub source_url: Option<String>,
    pub keywords: Value,
    pub limits: Option<StatedLimits>,
    pub validation: Value,
    pub validator_flags: Value,
    pub constants: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct StatedLimits {
    pub time_limit: Option<f64>,
    pub time_resolution: Option<f64>,
    pub time_multiplier: Option<f64>,
    pub time_multipliers: Multipliers,
    pub memory: Option<u32>,
    pub output: Option<u32>,
    pub validation_passes: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(super) struct Multipliers {
    pub ac_to_time_limit: Option<f64>,
}

/// `testdata.yaml`, `test_group.yaml` or a case's own file, over the keys that it inherits.
#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct Settings(BTreeMap<String, Value>);

impl Metadata {
    pub(super) fn is_legacy(&self) -> bool {
        self.problem_format_version.as_deref().is_none_or(|version| version.starts_with("legacy"))
    }

    /// Whether `type` or the legacy `validation` has this word.
    pub(super) fn is(&self, quality: &str) -> bool {
        [&self.kind, &self.validation].into_iter().flat_map(words).any(|word| word == quality)
    }

    /// Puts the package's constants in for their `{{names}}`.
    pub(super) fn fill_in(&self, mut text: String) -> String {
        for (name, value) in &self.constants {
            let forms = value.as_mapping().into_iter().flatten();
            let forms = forms.map(|(form, value)| (format!("{name}.{}", words(form).concat()), value));
            let plain = value.get("value").unwrap_or(value);
            for (name, value) in forms.chain([(name.clone(), plain), (format!("{name}.value"), plain)]) {
                text = text.replace(&format!("{{{{{name}}}}}"), &words(value).join(" "));
            }
        }
        text
    }
}

impl Settings {
    pub(super) fn overlaid(&self, own: &Settings) -> Settings {
        Settings(self.0.clone().into_iter().chain(own.0.clone()).collect())
    }

    /// The value of the first of `keys` that is set: the versions name some things differently.
    pub(super) fn get(&self, keys: &[&str]) -> &Value {
        keys.iter().find_map(|&key| self.0.get(key)).unwrap_or(&Value::Null)
    }

    pub(super) fn words(&self, key: &str) -> Vec<String> {
        words(self.get(&[key]))
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        self.words(key).first()?.parse().ok()
    }
}

/// Reads a YAML file. One that is missing or empty gives the defaults.
pub(super) fn read<T: DeserializeOwned + Default>(path: &Path, fill_in: impl Fn(String) -> String) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    let parsed: Option<T> = serde_norway::from_str(&fill_in(files::read_text(path, MAX_BYTES)?))
        .map_err(|error| Error::invalid(path, error))?;
    Ok(parsed.unwrap_or_default())
}

/// A string's words, a sequence's items, or the words of a map's `flags`.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(String::from).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Sequence(items) => {
            items.iter().map(|item| item.as_str().map_or_else(|| words(item).join(" "), String::from)).collect()
        }
        _ => value.get("flags").map(words).unwrap_or_default(),
    }
}

/// A text that may be given by language, as a list, or as a map with a `name`.
pub(super) fn label(value: &Value) -> Option<String> {
    match value {
        Value::Sequence(items) => label(items.first()?),
        Value::Mapping(map) => label(map.get("en").or(map.get("name")).or(map.values().next())?),
        _ => Some(words(value).join(" ")).filter(|text| !text.is_empty()),
    }
}
