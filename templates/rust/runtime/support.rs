use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::fmt;

/// An operation's error.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
pub type Result<T, E = Error> = std::result::Result<T, E>;
pub type Loaded<T> = Result<T, LoadError>;

/// An error with data, which is what a vector's `expectedError` is compared with.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub message: String,
    pub payload: Value,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

/// The error of an optional operation that an implementation leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotImplemented(pub &'static str);

impl fmt::Display for NotImplemented {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} is optional, and not implemented", self.0)
    }
}

impl std::error::Error for NotImplemented {}

/// What `@effect` says of an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub atomic: bool,
    pub non_fatal: bool,
}

/// Why a value does not load, and the JSON Pointer of the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    pub pointer: String,
    pub cause: String,
}

impl LoadError {
    pub fn expected(what: &str) -> Self {
        Self {
            pointer: String::new(),
            cause: format!("expected {what}"),
        }
    }

    pub fn under(mut self, step: &str) -> Self {
        let step = step.replace('~', "~0").replace('/', "~1");
        self.pointer = format!("/{step}{}", self.pointer);
        self
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pointer.as_str() {
            "" => write!(out, "{} at the top level", self.cause),
            pointer => write!(out, "{} at {pointer}", self.cause),
        }
    }
}

impl std::error::Error for LoadError {}

/// Loads by the contract's rules. A derived `Deserialize` would refuse `1.0` for an integer,
/// take an array for a struct, and overlook a struct's tag.
pub trait Load: Sized {
    fn from_json(value: &Value) -> Loaded<Self>;
}

macro_rules! load_with {
    ($($kind:ty: $what:expr, $convert:expr;)*) => {$(
        impl Load for $kind {
            fn from_json(value: &Value) -> Loaded<Self> {
                let convert: fn(&Value) -> Option<Self> = $convert;
                convert(value).ok_or_else(|| LoadError::expected($what))
            }
        }
    )*};
}

load_with! {
    String: "a string", |value| value.as_str().map(String::from);
    Value: "any value", |value| Some(value.clone());
    bool: "a boolean", Value::as_bool;
    f64: "a number", Value::as_f64;
    i8: "an int8", whole;
    i16: "an int16", whole;
    i32: "an int32", whole;
    i64: "an int64", whole;
    u8: "a uint8", whole;
    u16: "a uint16", whole;
    u32: "a uint32", whole;
    u64: "a uint64", whole;
}

fn whole<T: TryFrom<i128>>(value: &Value) -> Option<T> {
    let wide = match (value.as_i64(), value.as_u64()) {
        (Some(signed), _) => signed.into(),
        (_, Some(unsigned)) => unsigned.into(),
        _ => value.as_f64().filter(|number| number.fract() == 0.0)? as i128,
    };
    T::try_from(wide).ok()
}

impl<T: Load> Load for Option<T> {
    fn from_json(value: &Value) -> Loaded<Self> {
        (!value.is_null()).then(|| T::from_json(value)).transpose()
    }
}

impl<T: Load> Load for Box<T> {
    fn from_json(value: &Value) -> Loaded<Self> {
        T::from_json(value).map(Box::new)
    }
}

impl<T: Load> Load for Vec<T> {
    fn from_json(value: &Value) -> Loaded<Self> {
        let Value::Array(items) = value else {
            return Err(LoadError::expected("an array"));
        };
        let load = |(index, item): (usize, _)| {
            T::from_json(item).map_err(|error| error.under(&index.to_string()))
        };
        items.iter().enumerate().map(load).collect()
    }
}

impl<T: Load> Load for BTreeMap<String, T> {
    fn from_json(value: &Value) -> Loaded<Self> {
        let object = Object::new(value)?;
        let load = |key: &String| Ok((key.clone(), object.get(key)?));
        object.0.keys().map(load).collect()
    }
}

/// The members of a JSON object.
#[derive(Clone, Copy, Debug)]
pub struct Object<'a>(&'a Map<String, Value>);

impl<'a> Object<'a> {
    pub fn new(value: &'a Value) -> Loaded<Self> {
        let members = value.as_object().map(Self);
        members.ok_or_else(|| LoadError::expected("an object"))
    }

    /// Loads a member. An absent one is null.
    pub fn get<T: Load>(self, key: &str) -> Loaded<T> {
        let member = self.0.get(key).unwrap_or(&Value::Null);
        T::from_json(member).map_err(|error| error.under(key))
    }

    /// Loads a member. An absent one is the JSON text `default`.
    pub fn get_or<T: Load>(self, key: &str, default: &str) -> Loaded<T> {
        if self.0.contains_key(key) {
            return self.get(key);
        }
        let default = serde_json::from_str(default).expect("a default is JSON");
        T::from_json(&default).map_err(|error| error.under(key))
    }

    /// Refuses the tag of another variant.
    pub fn check_tag(self, key: &str, tag: &str) -> Loaded<()> {
        match self.0.get(key) {
            Some(found) if found != tag => Err(one_of(&[tag]).under(key)),
            _ => Ok(()),
        }
    }
}

pub fn one_of(choices: &[&str]) -> LoadError {
    LoadError::expected(&format!("one of {choices:?}"))
}

pub fn is_absent<T>(field: &Option<T>) -> bool {
    field.is_none()
}

/// A double, or a collection of them.
pub trait Doubles: Serialize {
    fn are_finite(&self) -> bool;
}

impl Doubles for f64 {
    fn are_finite(&self) -> bool {
        self.is_finite()
    }
}

impl<T: Doubles> Doubles for Option<T> {
    fn are_finite(&self) -> bool {
        self.iter().all(T::are_finite)
    }
}

impl<T: Doubles> Doubles for Vec<T> {
    fn are_finite(&self) -> bool {
        self.iter().all(T::are_finite)
    }
}

impl<T: Doubles> Doubles for BTreeMap<String, T> {
    fn are_finite(&self) -> bool {
        self.values().all(T::are_finite)
    }
}

/// Refuses NaN and the infinities, which serde_json would save as null.
pub fn finite<S: Serializer>(field: &impl Doubles, out: S) -> Result<S::Ok, S::Error> {
    let saved = field.serialize(out)?;
    if field.are_finite() {
        Ok(saved)
    } else {
        Err(serde::ser::Error::custom("a number is not finite"))
    }
}
