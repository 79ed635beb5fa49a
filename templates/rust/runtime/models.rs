/// Gets the JSON and the path of a model, and returns that JSON or something in its place.
pub type JsonHook<'a> = &'a dyn Fn(Json, &str) -> Result<Json>;
/// Gets a model, which it can downcast and change.
pub type ModelHook<'a> = &'a dyn Fn(&mut dyn Any) -> Result<()>;

/// Loads with hooks. An error is a [`ModelError`], or else that of a hook.
#[derive(Clone, Copy, Default)]
pub struct LoadOptions<'a> {
    /// Sees the raw value of each model, before anything else.
    pub pre_process: Option<JsonHook<'a>>,
    /// Sees each model that was made.
    pub post_process: Option<ModelHook<'a>>,
}

impl LoadOptions<'_> {
    /// Makes a model from a JSON value.
    pub fn load<T: Declared>(&self, value: impl Into<Json>) -> Result<T> {
        let plain = Walk::loading(T::table(), self.pre_process).walk(T::NAME, &value.into())?;
        T::from_plain(plain, self)
    }

    /// Makes a model from JSON text.
    pub fn parse<T: Declared>(&self, text: &str) -> Result<T> {
        self.load(Json::parse(text)?)
    }
}

impl fmt::Debug for LoadOptions<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("LoadOptions").finish_non_exhaustive()
    }
}

/// How a named collection is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CollectionFormat {
    /// By name, if every item has one of its own.
    Object,
    Array,
}

/// Saves with hooks, or in another form. An error is a [`ModelError`], or else that of a hook.
#[derive(Clone, Copy)]
pub struct SaveOptions<'a> {
    /// Sees a copy of each model, which is then saved.
    pub pre_save: Option<ModelHook<'a>>,
    /// Sees the JSON of each model.
    pub post_save: Option<JsonHook<'a>>,
    pub collection_format: CollectionFormat,
    /// Whether an item that has only its shorthand field is saved as that field's value.
    pub use_shorthand: bool,
}

impl SaveOptions<'_> {
    /// Returns a model as JSON, which has `to_string` and `to_value`.
    pub fn save<T: Declared>(&self, model: &T) -> Result<Json> {
        Walk::saving(T::table(), self).walk(T::NAME, &model.to_plain(self, 0)?)
    }
}

impl Default for SaveOptions<'_> {
    fn default() -> Self {
        Self {
            pre_save: None,
            post_save: None,
            collection_format: CollectionFormat::Object,
            use_shorthand: true,
        }
    }
}

impl fmt::Debug for SaveOptions<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("SaveOptions").finish_non_exhaustive()
    }
}

/// A generated struct or enum.
pub trait Declared: Plain {
    const NAME: &'static str;

    fn table() -> &'static Table;
}

/// Copies a value from and to its plain form, which the table checks. Only a hook can fail.
pub trait Plain: Sized {
    fn from_plain(plain: Json, options: &LoadOptions<'_>) -> Result<Self>;
    fn to_plain(&self, options: &SaveOptions<'_>, depth: usize) -> Result<Json>;
}

/// Copying stops here, well past the depth that saving refuses.
const COPIED_DEPTH: usize = 2 * MOST_DEPTH + 2;

macro_rules! plain {
    ($($kind:ty: $from:pat => $loaded:expr, $to:ident => $saved:expr;)*) => {$(
        impl Plain for $kind {
            fn from_plain(plain: Json, _: &LoadOptions<'_>) -> Result<Self> {
                #[allow(unreachable_patterns)]
                match plain {
                    $from => Ok($loaded),
                    other => unreachable!("{other} was checked"),
                }
            }

            fn to_plain(&self, _: &SaveOptions<'_>, _: usize) -> Result<Json> {
                let $to = self;
                Ok($saved)
            }
        }
    )*};
    ($($integer:ty)*) => {
        plain! {$($integer: Json::Integer(n) => n as Self, n => Json::Integer((*n).into());)*}
    };
}

plain! { i8 i16 i32 i64 u8 u16 u32 u64 }
plain! {
    bool: Json::Bool(flag) => flag, flag => Json::Bool(*flag);
    f64: Json::Double(number, _) => number, number => Json::Double(*number, None);
    String: Json::String(text) => text, text => Json::String(text.clone());
    Decimal: Json::String(text) => Self(text), decimal => Json::String(decimal.0.clone());
    Value: json => json.to_value(), value => value.into();
}

impl<T: Plain> Plain for Option<T> {
    fn from_plain(plain: Json, options: &LoadOptions<'_>) -> Result<Self> {
        match plain {
            Json::Null => Ok(None),
            given => T::from_plain(given, options).map(Some),
        }
    }

    fn to_plain(&self, options: &SaveOptions<'_>, depth: usize) -> Result<Json> {
        match self {
            None => Ok(Json::Null),
            Some(given) => given.to_plain(options, depth),
        }
    }
}

impl<T: Plain> Plain for Box<T> {
    fn from_plain(plain: Json, options: &LoadOptions<'_>) -> Result<Self> {
        T::from_plain(plain, options).map(Self::new)
    }

    fn to_plain(&self, options: &SaveOptions<'_>, depth: usize) -> Result<Json> {
        T::to_plain(self, options, depth)
    }
}

impl<T: Plain> Plain for Vec<T> {
    fn from_plain(plain: Json, options: &LoadOptions<'_>) -> Result<Self> {
        let mut loaded = Self::new();
        if let Json::Array(items) = plain {
            for item in items {
                loaded.push(T::from_plain(item, options)?);
            }
        }
        Ok(loaded)
    }

    fn to_plain(&self, options: &SaveOptions<'_>, depth: usize) -> Result<Json> {
        let mut items = Vec::new();
        if depth < COPIED_DEPTH {
            for item in self {
                items.push(item.to_plain(options, depth + 1)?);
            }
        }
        Ok(Json::Array(items))
    }
}

impl<T: Plain> Plain for BTreeMap<String, T> {
    fn from_plain(plain: Json, options: &LoadOptions<'_>) -> Result<Self> {
        let mut loaded = Self::new();
        for (key, value) in plain.into_members() {
            loaded.insert(key, T::from_plain(value, options)?);
        }
        Ok(loaded)
    }

    fn to_plain(&self, options: &SaveOptions<'_>, depth: usize) -> Result<Json> {
        let mut sink = Sink::new(options, depth);
        for (key, value) in self {
            sink.field(key, value);
        }
        sink.finish()
    }
}

/// The plain form of a model's fields, from which they are taken.
#[derive(Debug)]
pub struct Source<'a>(Vec<(String, Json)>, LoadOptions<'a>);

impl<'a> Source<'a> {
    pub fn new(plain: Json, options: &LoadOptions<'a>) -> Self {
        Self(plain.into_members(), *options)
    }

    fn take(&mut self, key: &str) -> Option<Json> {
        let index = self.0.iter().position(|(each, _)| each == key)?;
        Some(self.0.swap_remove(index).1)
    }

    pub fn field<T: Plain>(&mut self, key: &str) -> Result<T> {
        T::from_plain(self.take(key).unwrap_or(Json::Null), &self.1)
    }

    pub fn clearable<T: Plain>(&mut self, key: &str) -> Result<Option<T>> {
        let given = self.take(key);
        given.map(|it| T::from_plain(it, &self.1)).transpose()
    }

    pub fn finish(&self, model: &mut dyn Any) -> Result<()> {
        self.1.post_process.map_or(Ok(()), |hook| hook(model))
    }
}

/// Collects the plain form of a model's fields, up to the first error of a hook.
#[derive(Debug)]
pub struct Sink<'a> {
    members: Result<Vec<(String, Json)>>,
    options: SaveOptions<'a>,
    depth: usize,
}

impl<'a> Sink<'a> {
    pub fn new(options: &SaveOptions<'a>, depth: usize) -> Self {
        Self {
            members: Ok(Vec::new()),
            options: *options,
            depth,
        }
    }

    /// Has `write` copy a model, or what the hook makes of it.
    pub fn model<T: Any + Clone>(mut self, model: &T, write: fn(&T, &mut Self)) -> Result<Json> {
        if let Some(hook) = self.options.pre_save {
            let mut copy = model.clone();
            hook(&mut copy)?;
            write(&copy, &mut self);
        } else {
            write(model, &mut self);
        }
        self.finish()
    }

    pub fn field<T: Plain>(&mut self, key: &str, value: &T) {
        if self.members.is_ok() && self.depth < COPIED_DEPTH {
            self.push(key, value.to_plain(&self.options, self.depth + 1));
        }
    }

    pub fn clearable<T: Plain>(&mut self, key: &str, value: &Option<T>) {
        if let Some(given) = value {
            self.field(key, given);
        }
    }

    fn push(&mut self, key: &str, plain: Result<Json>) {
        match (plain, &mut self.members) {
            (Ok(plain), Ok(members)) => members.push((key.into(), plain)),
            (Err(error), members) => *members = Err(error),
            _ => {}
        }
    }

    fn finish(self) -> Result<Json> {
        self.members.map(Json::Object)
    }
}

/// Returns the name and the value in the plain form of a union.
pub fn split_case(plain: Json) -> (String, Json) {
    let Json::Array(pair) = plain else {
        unreachable!("{plain} was checked");
    };
    match <[Json; 2]>::try_from(pair) {
        Ok([Json::String(name), value]) => (name, value),
        other => unreachable!("{other:?} was checked"),
    }
}

/// With no hook, every error is a `ModelError`.
fn unhooked<T>(result: Result<T>) -> Checked<T> {
    result.map_err(|error| *error.downcast().expect("there is no hook"))
}

pub fn load<T: Declared>(value: Json) -> Checked<T> {
    unhooked(LoadOptions::default().load(value))
}

pub fn save<T: Declared>(model: &T) -> Checked<Json> {
    T::table().save(T::NAME, model)
}

/// Keeps the members of a saved model that a provider knows, under its names.
pub fn to_wire<T: Declared>(model: &T, provider: &str) -> Checked<Value> {
    let names = T::table().entry(T::NAME).part("wire").part(provider);
    let rename = |(key, value): (String, Json)| Some((names.get(&key)?.as_str()?.into(), value));
    let members = save(model)?.into_members().into_iter();
    Ok(Json::Object(members.filter_map(rename).collect()).to_value())
}

/// Returns the default of a model's field.
pub fn default_of<M: Declared, T: Plain>(key: &str) -> T {
    let mut fields = M::table().entry(M::NAME).part("fields").items().iter();
    let field = fields.find(|field| field.text("key") == key);
    let field = field.expect("the model has the field");
    let plain = Walk::loading(M::table(), None).walk(field.text("of"), field.part("default"));
    let loaded = plain.and_then(|plain| T::from_plain(plain, &LoadOptions::default()));
    loaded.expect("a default loads")
}

/// Returns what a factory makes of its arguments.
pub fn call_factory<T: Declared>(factory: &str, arguments: Sink<'_>) -> Checked<T> {
    let (entry, plain) = (T::table().entry(factory), unhooked(arguments.finish())?);
    let saved = unhooked(Walk::saving(T::table(), &SaveOptions::default()).walk(factory, &plain))?;
    let keys = entry.part("fields").items().iter().map(|it| it.text("key"));
    let values: Vec<_> = keys.map(|key| (key, saved.part(key))).collect();
    load(fill(entry.part("template"), &values))
}

impl Table {
    /// Loads the arguments of an operation.
    pub fn arguments(&self, name: &str, value: &Value) -> Checked<Source<'static>> {
        let plain = unhooked(Walk::loading(self, None).walk(name, &value.into()))?;
        Ok(Source::new(plain, &LoadOptions::default()))
    }

    /// Saves a value of the type that has this entry.
    pub fn save(&self, name: &str, value: &impl Plain) -> Checked<Json> {
        let options = SaveOptions::default();
        let plain = unhooked(value.to_plain(&options, 0))?;
        unhooked(Walk::saving(self, &options).walk(name, &plain))
    }
}
