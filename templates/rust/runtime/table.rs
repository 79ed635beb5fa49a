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
