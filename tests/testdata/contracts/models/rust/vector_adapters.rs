mod generated;
mod models;

use generated::{sample_round_trips, store_adapters, Adapters};
use models::support::{self, BoxFuture, CollectionFormat, Json, LoadOptions, SaveOptions, Step};
use models::{All, Labels, Link, Message, Options, Store};
use serde_json::{json, Value};
use std::cell::{Cell, RefCell};
use vector_support::Adapter;

struct Same;

impl Store for Same {
    fn load(&self, value: All) -> support::Result<All> {
        Ok(value)
    }

    fn save(&self, value: models::Value) -> BoxFuture<'_, models::Value> {
        Box::pin(async { Ok(value) })
    }

    /// Spawning takes a trait that is `dyn`, `Send` and `Sync`, with futures that are `Send`.
    fn list(&self, value: Vec<Link>) -> BoxFuture<'_, Vec<Link>> {
        let store: std::sync::Arc<dyn Store> = std::sync::Arc::new(Same);
        let task = tokio::spawn(async move { store.save(models::Value::Count(1)).await });
        Box::pin(async { task.await?.map(|_| value) })
    }
}

fn text(input: &Value) -> Value {
    let mut options = SaveOptions {
        use_shorthand: input["long"] == false,
        ..SaveOptions::default()
    };
    if input["array"] == true {
        options.collection_format = CollectionFormat::Array;
    }
    let step = |step: &Step| match step {
        Step::Key(key) => json!(key),
        Step::Index(index) => json!(index),
    };
    match All::from_json(input["text"].as_str().unwrap()) {
        Ok(all) => serde_json::from_str(&options.save(&all).unwrap().to_string()).unwrap(),
        Err(error) => json!({"refused": error.path.iter().map(step).collect::<Value>()}),
    }
}

fn exact(input: &Value) -> Value {
    let saved = All::from_json(input.as_str().unwrap()).and_then(|all| all.to_json());
    saved.unwrap_or_else(|error| error.to_string()).into()
}

fn hooks(input: &Value) -> Value {
    let (before, after) = (RefCell::new(Vec::new()), RefCell::new(Vec::new()));
    let (loaded, saving) = (Cell::new(0), Cell::new(0));
    let load = LoadOptions {
        pre_process: Some(&|value, path| {
            before.borrow_mut().push(path.to_owned());
            let is_reference = value.as_str() == Some("$");
            Ok(if is_reference {
                "expanded".into()
            } else {
                value
            })
        }),
        post_process: Some(&|_| {
            loaded.set(loaded.get() + 1);
            Ok(())
        }),
    };
    let save = SaveOptions {
        pre_save: Some(&|_| {
            saving.set(saving.get() + 1);
            Ok(())
        }),
        post_save: Some(&|mut value, path| {
            after.borrow_mut().push(path.to_owned());
            if let (Json::Object(members), "") = (&mut value, path) {
                members.push(("stamped".into(), Json::Bool(true)));
            }
            Ok(value)
        }),
        ..SaveOptions::default()
    };
    let all: All = load.parse(input.as_str().unwrap()).unwrap();
    let value = save.save(&all).unwrap();
    json!({"value": value, "before": before, "loaded": loaded, "saving": saving, "after": after})
}

fn wire(input: &Value) -> Value {
    let options = Options {
        max_tokens: Some(1),
        seed: Some(2),
        other: Some("x".into()),
    };
    options.to_wire(input.as_str().unwrap()).unwrap()
}

fn built(_: &Value) -> Value {
    let all = |change: fn(&mut All)| {
        let mut all = All::default();
        change(&mut all);
        all.save()
    };
    let mut labels = Labels::new("i".into());
    labels.additional_properties.insert("id".into(), 1);
    let saved = [
        Message::user("{author}".into()).unwrap().save(),
        Message::create_author("me".into()).unwrap().save(),
        all(|all| all.clear = Some(None)),
        all(|all| all.small = Some(10)),
        all(|all| all.f64 = Some(f64::NAN)),
        labels.save(),
    ];
    let shown = |each: support::Checked<Value>| each.unwrap_or_else(|e| e.to_string().into());
    saved.into_iter().map(shown).collect()
}

pub fn adapters() -> Adapters {
    let mut adapters = store_adapters(Same);
    adapters.extend(sample_round_trips());
    let mut add = |key, call: fn(&Value) -> Value| {
        adapters.insert(key, Adapter::sync(move |input, _| Ok(call(input))));
    };
    add("Loader.text", text);
    add("Loader.exact", exact);
    add("Loader.hooks", hooks);
    add("Loader.wire", wire);
    add("Loader.built", built);
    adapters
}
