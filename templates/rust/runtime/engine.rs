/// How each type of one contract library loads and saves.
#[derive(Debug)]
pub struct Table {
    text: &'static str,
    entries: OnceLock<HashMap<String, Json>>,
}

impl Table {
    pub const fn new(text: &'static str) -> Self {
        let entries = OnceLock::new();
        Self { text, entries }
    }

    fn entry(&self, name: &str) -> &Json {
        let parse = || Json::parse(self.text).expect("the table is JSON");
        let index = || parse().into_members().into_iter().collect();
        &self.entries.get_or_init(index)[name]
    }
}

/// Reads an entry, in which a part that is absent is empty.
impl Json {
    fn part(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&Self::Null)
    }

    fn text(&self, key: &str) -> &str {
        self.part(key).as_str().unwrap_or_default()
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn allows(&self, measure: &Self) -> bool {
        measure.compare(self.part("min")) != Some(Ordering::Less)
            && measure.compare(self.part("max")) != Some(Ordering::Greater)
    }

    fn allows_length(&self, length: usize) -> bool {
        self.allows(&Self::Integer(length as i128))
    }

    fn lists(&self, value: &Self) -> bool {
        let is_same = |each: &Self| each == value || each.compare(value) == Some(Ordering::Equal);
        !self.has("values") || self.part("values").items().iter().any(is_same)
    }

    fn declares(&self, key: &str) -> bool {
        let mut fields = self.part("fields").items().iter();
        self.part("tags").has(key) || fields.any(|field| field.text("key") == key)
    }
}

/// Runs an automaton. A state is whether it accepts, then (low, high, next)s.
fn matches(states: &[Json], text: &str) -> bool {
    let number = |json: &Json| json.as_f64().unwrap_or_default() as usize;
    let mut state = states[0].items();
    for point in text.chars().map(|each| each as usize) {
        let mut moves = state[1..].chunks(3);
        match moves.find(|each| (number(&each[0])..=number(&each[1])).contains(&point)) {
            Some(found) => state = states[number(&found[2])].items(),
            None => return false,
        }
    }
    number(&state[0]) == 1
}

/// Copies a template, in which a string that is exactly `{key}` is that value.
fn fill(template: &Json, values: &[(&str, &Json)]) -> Json {
    let inner = |each| fill(each, values);
    match template {
        Json::Object(members) => {
            Json::Object(members.iter().map(|(k, v)| (k.clone(), inner(v))).collect())
        }
        Json::Array(items) => Json::Array(items.iter().map(inner).collect()),
        Json::String(text) => {
            let key = text.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
            let found = values.iter().find(|(each, _)| Some(*each) == key);
            found.map_or(template, |(_, value)| value).clone()
        }
        _ => template.clone(),
    }
}

/// Applies the template for a value's JSON type, if there is one.
fn coerced(templates: &Json, value: &Json) -> Option<Json> {
    Some(fill(templates.get(value.kind())?, &[("value", value)]))
}

/// Turns JSON into the plain form that generated code copies or, with `saving`, turns that back.
struct Walk<'a> {
    table: &'a Table,
    hook: Option<JsonHook<'a>>,
    saving: Option<&'a SaveOptions<'a>>,
    path: Vec<Step>,
    /// How many keys loading has ignored.
    dropped: usize,
}

impl<'a> Walk<'a> {
    fn loading(table: &'a Table, hook: Option<JsonHook<'a>>) -> Self {
        Self {
            table,
            hook,
            saving: None,
            path: Vec::new(),
            dropped: 0,
        }
    }

    fn saving(table: &'a Table, options: &'a SaveOptions<'a>) -> Self {
        Self {
            saving: Some(options),
            ..Self::loading(table, options.post_save)
        }
    }

    fn error(&self, key: Option<&str>, message: impl Into<String>) -> Error {
        let (mut path, message) = (self.path.clone(), message.into());
        path.extend(key.map(|key| Step::Key(key.into())));
        Box::new(ModelError { path, message })
    }

    fn unexpected(&self, key: Option<&str>, entry: &Json) -> Error {
        self.error(key, format!("expected {}", entry.text("expects")))
    }

    fn open(&self, value: &Json, kind: &str) -> Result<()> {
        if value.kind() != kind {
            return Err(self.error(None, format!("expected an {kind}")));
        }
        if self.path.len() >= MOST_DEPTH {
            return Err(self.error(None, format!("it is nested more than {MOST_DEPTH} deep")));
        }
        Ok(())
    }

    fn open_sized(&self, entry: &Json, value: &Json, kind: &str) -> Result<()> {
        self.open(value, kind)?;
        if !entry.allows_length(value.items().len() + value.members().len()) {
            return Err(self.unexpected(None, entry));
        }
        Ok(())
    }

    fn under<T>(&mut self, step: Step, work: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = work(self);
        self.path.pop();
        result
    }

    fn items(&mut self, value: &Json, work: impl Convert<Self>) -> Result<Vec<Json>> {
        let convert = |(index, item)| self.under(Step::Index(index), |it| work(it, item));
        value.items().iter().enumerate().map(convert).collect()
    }

    fn members(&mut self, value: &Json, work: impl Convert<Self>) -> Result<Json> {
        let mut members = Vec::new();
        for (key, each) in value.members() {
            let converted = self.under(Step::Key(key.clone()), |it| work(it, each))?;
            members.push((key.clone(), converted));
        }
        Ok(Json::Object(members))
    }

    fn field(&mut self, field: &Json, value: &Json) -> Result<(String, Json)> {
        let (key, of) = (field.text("key"), field.text("of"));
        let converted = self.under(Step::Key(key.into()), |it| it.walk(of, value))?;
        Ok((key.into(), converted))
    }

    /// Converts a value of the type that has this entry.
    fn walk(&mut self, name: &str, value: &Json) -> Result<Json> {
        let entry = self.table.entry(name);
        let inner = |it: &mut Self, each: &Json| it.walk(entry.text("of"), each);
        match (entry.text("is"), self.saving) {
            ("any", _) => self.any(value),
            ("nullable", _) if *value == Json::Null => Ok(Json::Null),
            ("nullable", _) => inner(self, value),
            ("record", _) => {
                self.open_sized(entry, value, "object")?;
                self.members(value, inner)
            }
            ("array", None) if entry.has("keyedBy") && value.kind() == "object" => {
                self.load_named(entry, value)
            }
            ("array", saving) => {
                self.open_sized(entry, value, "array")?;
                let items = self.items(value, inner)?;
                match saving.filter(|_| entry.has("keyedBy")) {
                    Some(options) => self.save_named(entry, items, options),
                    None => Ok(Json::Array(items)),
                }
            }
            ("model" | "union", None) => self.load_model(entry, value),
            ("model" | "union", Some(_)) => self.save_model(entry, value),
            ("choice", None) => self.load_choice(entry, value),
            ("choice", Some(_)) => self.save_choice(entry, value),
            (wanted, saving) => {
                let (is_quoted, is_decimal) = (entry.has("quoted"), wanted == "decimal");
                let converted = match saving {
                    None => self.convert(entry, value, is_quoted, is_decimal),
                    Some(_) => self.convert(entry, value, is_decimal, is_quoted),
                };
                converted.ok_or_else(|| self.unexpected(None, entry))
            }
        }
    }

    fn any(&mut self, value: &Json) -> Result<Json> {
        match (value.kind(), value) {
            ("invalid", _) => Err(self.error(None, "expected a JSON value")),
            ("array", _) => {
                self.open(value, "array")?;
                self.items(value, Self::any).map(Json::Array)
            }
            ("object", _) => {
                self.open(value, "object")?;
                self.members(value, Self::any)
            }
            (_, Json::Double(number, _)) => Ok(Json::Double(*number, None)),
            _ => Ok(value.clone()),
        }
    }

    /// Checks a scalar. A number may come from a string, and may go into one.
    fn convert(&self, entry: &Json, value: &Json, from_text: bool, to_text: bool) -> Option<Json> {
        let checked = if from_text {
            self.scalar(entry, &Json::number(value.as_str()?)?)?
        } else {
            self.scalar(entry, value)?
        };
        let text = to_text.then(|| Json::String(checked.to_string()));
        Some(text.unwrap_or(checked))
    }

    fn scalar(&self, entry: &Json, value: &Json) -> Option<Json> {
        let (checked, fits) = match (entry.text("is"), value.kind()) {
            (wanted @ ("float" | "decimal"), "integer" | "fraction") => {
                let double = Json::Double(value.as_f64()?, None);
                let kept = if wanted == "float" { &double } else { value };
                (kept.clone(), entry.allows(&double))
            }
            ("integer", "integer") => {
                let whole = match value {
                    Json::Double(number, _) => &Json::Integer(*number as i128),
                    exact => exact,
                };
                (whole.clone(), entry.allows(whole))
            }
            ("string", "string") => {
                let canonical = entry.part("aliases").get(value.as_str()?).unwrap_or(value);
                let text = canonical.as_str()?;
                let names = entry.part("patterns").items().iter();
                let mut automata = names.filter_map(Json::as_str).map(|n| self.table.entry(n));
                let fits = entry.allows_length(text.chars().count())
                    && automata.all(|each| matches(each.part("states").items(), text));
                (canonical.clone(), fits)
            }
            ("boolean", "boolean") => (value.clone(), true),
            _ => return None,
        };
        (fits && entry.lists(&checked)).then_some(checked)
    }

    fn hooked(&self, entry: &Json) -> Option<JsonHook<'a>> {
        self.hook.filter(|_| !entry.has("internal"))
    }

    /// Loads a named collection from an object.
    fn load_named(&mut self, entry: &Json, value: &Json) -> Result<Json> {
        self.open_sized(entry, value, "object")?;
        let (name, mut items) = (entry.text("keyedBy"), Vec::new());
        for (key, each) in value.members() {
            let each = coerced(entry.part("entries"), each).unwrap_or_else(|| each.clone());
            items.push(self.under(Step::Key(key.clone()), |it| {
                it.open(&each, "object")?;
                let own = (!each.has(name)).then(|| (name.into(), key.as_str().into()));
                let named = own.into_iter().chain(each.into_members()).collect();
                it.walk(entry.text("of"), &Json::Object(named))
            })?);
        }
        Ok(Json::Array(items))
    }

    /// The hook comes first, then coercion, then dispatch on tags.
    fn load_model(&mut self, mut entry: &'a Json, value: &Json) -> Result<Json> {
        let call = |hook: JsonHook<'_>| hook(value.clone(), &shown(&self.path));
        let replaced = self.hooked(entry).map(call).transpose()?;
        let value = replaced.as_ref().unwrap_or(value);
        let expanded = coerced(entry.part("coerce"), value);
        let value = expanded.as_ref().unwrap_or(value);
        self.open(value, "object")?;
        let mut variant = None;
        while entry.text("is") == "union" {
            let key = entry.text("key");
            variant = match value.get(key) {
                Some(Json::String(tag)) => entry.part("cases").get(tag).or(entry.get("otherwise")),
                Some(_) => None,
                None => entry.get("untagged"),
            };
            match variant.and_then(Json::as_str) {
                Some(name) => entry = self.table.entry(name),
                None => return Err(self.unexpected(Some(key), entry)),
            }
        }
        let fields = self.load_fields(entry, value)?;
        Ok(match variant {
            Some(name) => Json::Array(vec![name.clone(), fields]),
            None => fields,
        })
    }

    fn load_fields(&mut self, entry: &Json, value: &Json) -> Result<Json> {
        for (key, tag) in entry.part("tags").members() {
            if value.get(key).is_some_and(|given| given != tag) {
                return Err(self.error(Some(key), format!("expected {tag}")));
            }
        }
        let mut plain = Vec::new();
        for field in entry.part("fields").items() {
            let key = field.text("key");
            match (value.get(key), field.text("when")) {
                (Some(Json::Null), "optional") => {}
                (Some(given), _) => plain.push(self.field(field, given)?),
                (None, "default") => plain.push(self.field(field, field.part("default"))?),
                (None, "required") => return Err(self.error(Some(key), "it is missing")),
                (None, _) => {}
            }
        }
        let others = value.members().iter().filter(|(k, _)| !entry.declares(k));
        if let Some(rest) = entry.get("rest") {
            let others = Json::Object(others.cloned().collect());
            let loaded = self.walk(rest.text("of"), &others)?;
            plain.push((rest.text("key").into(), loaded));
        } else {
            self.dropped += others.count();
        }
        Ok(Json::Object(plain))
    }

    /// Of the cases that load, the first that ignores the fewest keys is taken.
    fn load_choice(&mut self, entry: &Json, value: &Json) -> Result<Json> {
        let (before, mut best, mut fewest) = (self.dropped, None, usize::MAX);
        for case in entry.part("cases").items() {
            self.dropped = 0;
            match self.walk(case.text("of"), value) {
                Ok(loaded) if self.dropped < fewest => {
                    best = Some(Json::Array(vec![case.part("name").clone(), loaded]));
                    fewest = self.dropped;
                }
                Err(error) if !error.is::<ModelError>() => return Err(error),
                _ => {}
            }
            if fewest == 0 {
                break;
            }
        }
        let best = best.ok_or_else(|| self.unexpected(None, entry))?;
        self.dropped = before + fewest;
        Ok(best)
    }

    /// A named collection becomes an object, if every item has a name of its own.
    fn save_named(&self, entry: &Json, mut items: Vec<Json>, to: &SaveOptions<'_>) -> Result<Json> {
        let (key, mut keyed) = (entry.text("keyedBy"), Vec::new());
        for item in &mut items {
            self.open(item, "object")?;
            let others = item.members().iter().filter(|(each, _)| each != key);
            let others = Json::Object(others.cloned().collect());
            match item.part(key).as_str() {
                Some("") => *item = others,
                Some(name) => keyed.push((name.to_owned(), others)),
                None => {}
            }
        }
        let are_named = keyed.len() == items.len() && have_own_keys(&keyed);
        if to.collection_format == CollectionFormat::Array || !are_named {
            return Ok(Json::Array(items));
        }
        let short = entry.part("shorthand").as_str();
        for (_, item) in keyed.iter_mut().filter(|_| to.use_shorthand) {
            if let [(only, value)] = item.members() {
                if Some(only.as_str()) == short && entry.part("entries").has(value.kind()) {
                    *item = value.clone();
                }
            }
        }
        Ok(Json::Object(keyed))
    }

    /// Tags come first, then fields, then the other keys, and then the hook.
    fn save_model(&mut self, entry: &'a Json, value: &Json) -> Result<Json> {
        let (entry, value) = match value.items() {
            [Json::String(variant), fields] => (self.table.entry(variant), fields),
            _ => (entry, value),
        };
        self.open(value, "object")?;
        let mut saved = entry.part("tags").members().to_vec();
        for field in entry.part("fields").items() {
            match (value.get(field.text("key")), field.text("when")) {
                (None | Some(Json::Null), "optional") | (None, "clearable") => {}
                (given, _) => saved.push(self.field(field, given.unwrap_or(&Json::Null))?),
            }
        }
        if let Some(rest) = entry.get("rest") {
            let others = self.walk(rest.text("of"), value.part(rest.text("key")))?;
            if let Some((key, _)) = others.members().iter().find(|(k, _)| entry.declares(k)) {
                return Err(self.error(Some(key), "it is the key of a field"));
            }
            saved.extend(others.into_members());
        }
        match self.hooked(entry) {
            Some(hook) => hook(Json::Object(saved), &shown(&self.path)),
            None => Ok(Json::Object(saved)),
        }
    }

    /// Saves the case that the value names.
    fn save_choice(&mut self, entry: &Json, value: &Json) -> Result<Json> {
        let mut cases = entry.part("cases").items().iter();
        match cases.find(|case| case.get("name") == value.items().first()) {
            Some(case) => self.walk(case.text("of"), &value.items()[1]),
            None => Err(self.unexpected(None, entry)),
        }
    }
}

trait Convert<W>: Fn(&mut W, &Json) -> Result<Json> {}

impl<W, F: Fn(&mut W, &Json) -> Result<Json>> Convert<W> for F {}
