impl<'a> Walk<'a> {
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
}
