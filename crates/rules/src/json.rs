//! Values as JSON: sets and tuples are arrays, and integers have any length.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::{Error, Int, Query, Result, Type, Value, limits};

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Int(n) => match i64::try_from(n) {
                Ok(small) => serializer.serialize_i64(small),
                Err(_) => {
                    n.to_string().parse::<serde_json::Number>().map_err(ser::Error::custom)?.serialize(serializer)
                }
            },
            Value::Bool(truth) => serializer.serialize_bool(*truth),
            Value::Str(letters) => serializer.serialize_str(&String::from_iter(letters.iter())),
            Value::List(items) | Value::Set(items) | Value::Tuple(items) => serializer.collect_seq(items.iter()),
        }
    }
}

impl Query {
    /// Sets the variables that a JSON object names.
    pub fn set_json(&mut self, text: &str) -> Result<()> {
        let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
        let mut refusal = None;
        let read = reader.deserialize_map(Object { query: self, refusal: &mut refusal }).and_then(|()| reader.end());
        read.map_err(|error| refusal.unwrap_or_else(|| Error::invalid(format!("bad JSON: {error}"))))
    }
}

struct Object<'a> {
    query: &'a mut Query,
    /// Carries an error of ours, with its suggestion, past serde.
    refusal: &'a mut Option<Error>,
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for Object<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of values, such as {\"n\": 5}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut refuse = |error| {
            *self.refusal = Some(error);
            de::Error::custom("refused")
        };
        let mut seen = Vec::new();
        while let Some(Key(name)) = map.next_key()? {
            if seen.contains(&name) {
                return Err(refuse(Error::invalid(format!("`{name}` has two values"))));
            }
            let value = map.next_value_seed(Typed(self.query.type_of(&name).map_err(&mut refuse)?));
            let value = value.map_err(|error| refuse(Error::invalid(format!("bad value for `{name}`: {error}"))))?;
            self.query.set(&name, value).map_err(&mut refuse)?;
            seen.push(name);
        }
        Ok(())
    }
}

/// Reads a value of one type.
#[derive(Clone, Copy)]
struct Typed<'t>(&'t Type);

impl<'de> DeserializeSeed<'de> for Typed<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Value, D::Error> {
        match self.0 {
            Type::Int | Type::Nat => {
                let text = <&RawValue>::deserialize(reader)?.get();
                limits::check_digits(text).map_err(de::Error::custom)?;
                let number = text.parse::<i64>().map(Int::from).or_else(|_| text.parse());
                number.map(Value::Int).map_err(|_| de::Error::custom(format!("expected an integer, found {text:.40}")))
            }
            Type::Bool => bool::deserialize(reader).map(Value::Bool),
            Type::Str => String::deserialize(reader).map(|text| text.as_str().into()),
            _ => reader.deserialize_seq(self),
        }
    }
}

impl<'de> Visitor<'de> for Typed<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an array for a `{}`", self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        if let Type::Tuple(fields) = self.0 {
            for field in fields {
                items.push(
                    seq.next_element_seed(Typed(field))?
                        .ok_or_else(|| de::Error::invalid_length(items.len(), &self))?,
                );
            }
            return match seq.next_element::<de::IgnoredAny>()? {
                Some(_) => Err(de::Error::custom(format!("too many fields for a `{}`", self.0))),
                None => Ok(Value::tuple(items)),
            };
        }
        while let Some(item) = seq.next_element_seed(Typed(self.0.element().unwrap_or(&Type::Never)))? {
            if items.len() == limits::ELEMENTS {
                return Err(de::Error::custom(limits::too_many()));
            }
            items.push(item);
        }
        Ok(if let Type::Set(_) = self.0 { Value::set(items) } else { Value::List(items.into()) })
    }
}
