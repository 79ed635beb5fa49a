//! Converts results to JSON, and refuses what serde_json would lose in silence.

use serde::ser::{self, Error as _, Serialize, Serializer};
use serde_json::{Error, Value};
use std::collections::HashSet;

/// Returns a value's JSON form. Unlike `json!` and `to_value`, it never turns NaN into null.
///
/// # Panics
///
/// On a number that is not finite or needs more than 64 bits, and on a repeated key. That fails
/// the vector, whatever it expects.
#[track_caller]
pub fn to_json<T: Serialize + ?Sized>(value: &T) -> Value {
    // Through text, 0.1_f32 stays 0.1. `to_value` would make it 0.10000000149011612.
    let converted = value
        .serialize(Place::default())
        .and_then(|()| serde_json::to_string(value))
        .and_then(|text| serde_json::from_str(&text));
    match converted {
        Ok(json) => json,
        Err(error) => panic!("the result has no JSON form: {error}"),
    }
}

/// A serializer that writes nothing. It knows its JSON Pointer, and the members seen there.
#[derive(Default)]
struct Place {
    pointer: String,
    length: usize,
    keys: HashSet<String>,
    key: String,
}

impl Place {
    fn below(&self, step: &str) -> Self {
        let step = step.replace('~', "~0").replace('/', "~1");
        Self {
            pointer: format!("{}/{step}", self.pointer),
            ..Self::default()
        }
    }

    fn refuse(&self, what: impl std::fmt::Display) -> Result<(), Error> {
        Err(Error::custom(match self.pointer.as_str() {
            "" => format!("{what} at the top level"),
            pointer => format!("{what} at {pointer}"),
        }))
    }

    fn element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.length += 1;
        value.serialize(self.below(&(self.length - 1).to_string()))
    }

    fn member<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Result<(), Error> {
        if !self.keys.insert(key.into()) {
            return self.below(key).refuse("a repeated key");
        }
        value.serialize(self.below(key))
    }
}

macro_rules! accept {
    ($($method:ident($($argument:ty),*)),*) => {$(
        fn $method(self $(, _: $argument)*) -> Result<(), Error> {
            Ok(())
        }
    )*};
}

macro_rules! accept_if {
    ($($method:ident($number:ty) $fits:expr),*) => {$(
        fn $method(self, number: $number) -> Result<(), Error> {
            let fits: fn($number) -> bool = $fits;
            if fits(number) { Ok(()) } else { self.refuse(number) }
        }
    )*};
}

macro_rules! open {
    ($($method:ident($($argument:ty),*) -> $kind:ident),*) => {$(
        type $kind = Self;

        fn $method(self $(, _: $argument)*) -> Result<Self, Error> {
            Ok(self)
        }
    )*};
}

macro_rules! open_variant {
    ($($method:ident -> $kind:ident),*) => {$(
        type $kind = Self;

        fn $method(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Self, Error> {
            Ok(self.below(variant))
        }
    )*};
}

impl Serializer for Place {
    type Ok = ();
    type Error = Error;

    accept! {
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64),
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]),
        serialize_none(), serialize_unit(), serialize_unit_struct(&str),
        serialize_unit_variant(&str, u32, &str)
    }

    accept_if! {
        serialize_f32(f32) f32::is_finite,
        serialize_f64(f64) f64::is_finite,
        serialize_i128(i128) |n| i64::try_from(n).is_ok() || u64::try_from(n).is_ok(),
        serialize_u128(u128) |n| u64::try_from(n).is_ok()
    }

    open! {
        serialize_seq(Option<usize>) -> SerializeSeq,
        serialize_tuple(usize) -> SerializeTuple,
        serialize_tuple_struct(&str, usize) -> SerializeTupleStruct,
        serialize_map(Option<usize>) -> SerializeMap,
        serialize_struct(&str, usize) -> SerializeStruct
    }

    open_variant! {
        serialize_tuple_variant -> SerializeTupleVariant,
        serialize_struct_variant -> SerializeStructVariant
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T>(self, _: &str, value: &T) -> Result<(), Error>
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(
        self,
        _: &str,
        _: u32,
        tag: &str,
        value: &T,
    ) -> Result<(), Error>
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self.below(tag))
    }
}

macro_rules! parts {
    ($($kind:ident::$method:ident($($key:ident)?) => $check:ident),*) => {$(
        impl ser::$kind for Place {
            type Ok = ();
            type Error = Error;

            fn $method<T>(&mut self, $($key: &str,)? value: &T) -> Result<(), Error>
            where
                T: Serialize + ?Sized,
            {
                self.$check($($key,)? value)
            }

            accept!(end());
        }
    )*};
}

parts! {
    SerializeSeq::serialize_element() => element,
    SerializeTuple::serialize_element() => element,
    SerializeTupleStruct::serialize_field() => element,
    SerializeTupleVariant::serialize_field() => element,
    SerializeStruct::serialize_field(key) => member,
    SerializeStructVariant::serialize_field(key) => member
}

impl ser::SerializeMap for Place {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = match serde_json::to_value(key)? {
            Value::String(text) => text,
            Value::Number(number) => number.to_string(),
            Value::Bool(truth) => truth.to_string(),
            other => return self.refuse(format_args!("the key {other}")),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let key = std::mem::take(&mut self.key);
        self.member(&key, value)
    }

    accept!(end());
}
