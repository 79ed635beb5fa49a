impl<'a> Walk<'a> {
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
