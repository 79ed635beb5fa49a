// These macros expect `support` and the library's `TABLE` to be in scope. Their functions are
// `inline`, so that a crate compiles only those that it uses.

/// Gives a type its methods, and its support for serde.
macro_rules! declared {
    ($name:ident as $entry:literal) => {
        impl $name {
            /// Makes one from parsed JSON.
            #[inline]
            pub fn load(value: &serde_json::Value) -> support::Checked<Self> {
                support::load(value.into())
            }

            /// Makes one from JSON text.
            #[inline]
            pub fn from_json(text: &str) -> support::Checked<Self> {
                support::Json::parse(text).and_then(support::load)
            }

            /// Returns it as parsed JSON.
            #[inline]
            pub fn save(&self) -> support::Checked<serde_json::Value> {
                support::save(self).map(|saved| saved.to_value())
            }

            /// Returns it as JSON text.
            #[inline]
            pub fn to_json(&self) -> support::Checked<std::string::String> {
                support::save(self).map(|saved| saved.to_string())
            }
        }

        impl support::Declared for $name {
            const NAME: &'static str = $entry;

            #[inline]
            fn table() -> &'static support::Table {
                &TABLE
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> support::Result<S::Ok, S::Error> {
                support::serialize(self, out)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(
                from: D,
            ) -> support::Result<Self, D::Error> {
                support::deserialize(from)
            }
        }
    };
}

pub fn serialize<S: Serializer>(model: &impl Declared, out: S) -> Result<S::Ok, S::Error> {
    let saved = save(model).map_err(serde::ser::Error::custom)?;
    saved.serialize(out)
}

pub fn deserialize<'de, T: Declared, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    load(Json::deserialize(from)?).map_err(serde::de::Error::custom)
}

/// Ties a struct's fields to their keys.
macro_rules! fields {
    ($name:ident as $entry:literal; $($field:ident: $how:ident($key:literal),)*) => {
        support::declared!($name as $entry);

        #[allow(unused_mut, unused_variables)]
        impl support::Plain for $name {
            #[inline]
            fn from_plain(plain: support::Json, options: &support::LoadOptions<'_>) -> support::Result<Self> {
                let mut source = support::Source::new(plain, options);
                let mut model = Self { $($field: source.$how($key)?,)* };
                source.finish(&mut model)?;
                Ok(model)
            }

            #[inline]
            fn to_plain(&self, options: &support::SaveOptions<'_>, depth: usize) -> support::Result<support::Json> {
                support::Sink::new(options, depth).model(self, |model, sink| {
                    $(sink.$how($key, &model.$field);)*
                })
            }
        }
    };
}

/// Ties a union's variants to their names in the table.
macro_rules! cases {
    ($name:ident as $entry:literal; $($case:ident = $key:literal,)*) => {
        support::declared!($name as $entry);

        #[allow(unused_variables)]
        impl support::Plain for $name {
            #[inline]
            fn from_plain(plain: support::Json, options: &support::LoadOptions<'_>) -> support::Result<Self> {
                let (name, plain) = support::split_case(plain);
                match name.as_str() {
                    $($key => support::Plain::from_plain(plain, options).map(Self::$case),)*
                    _ => unreachable!("{name} was checked"),
                }
            }

            #[inline]
            fn to_plain(&self, options: &support::SaveOptions<'_>, depth: usize) -> support::Result<support::Json> {
                match *self {$(
                    Self::$case(ref value) => {
                        let plain = support::Plain::to_plain(value, options, depth)?;
                        Ok(support::Json::Array(vec![$key.into(), plain]))
                    }
                )*}
            }
        }
    };
}

/// Ties an enum's members to their values.
macro_rules! members {
    ($name:ident as $entry:literal, $getter:ident -> $kind:ty; $($member:ident = $value:literal,)*) => {
        support::declared!($name as $entry);

        impl $name {
            /// Returns its value in JSON.
            pub const fn $getter(self) -> $kind {
                match self {
                    $(Self::$member => $value,)*
                }
            }
        }

        impl support::Plain for $name {
            fn from_plain(plain: support::Json, _: &support::LoadOptions<'_>) -> support::Result<Self> {
                let members: &[Self] = &[$(Self::$member),*];
                let found = members.iter().find(|each| plain == each.$getter().into());
                Ok(*found.expect("it was checked"))
            }

            fn to_plain(&self, _: &support::SaveOptions<'_>, _: usize) -> support::Result<support::Json> {
                Ok(self.$getter().into())
            }
        }
    };
}

/// The body of a factory.
macro_rules! factory {
    ($entry:literal; $($argument:ident: $how:ident($key:literal),)*) => {{
        #[allow(unused_mut)]
        let mut sink = support::Sink::new(&support::SaveOptions::default(), 0);
        $(sink.$how($key, &$argument);)*
        support::call_factory($entry, sink)
    }};
}

pub(crate) use {cases, declared, factory, fields, members};
