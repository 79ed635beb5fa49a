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
}

trait Convert<W>: Fn(&mut W, &Json) -> Result<Json> {}

impl<W, F: Fn(&mut W, &Json) -> Result<Json>> Convert<W> for F {}
