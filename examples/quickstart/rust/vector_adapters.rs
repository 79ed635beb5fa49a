mod flags;

use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;
use vector_support::{to_json, Adapter, Context, VectorError};

fn field<'a, T: Deserialize<'a>>(input: &'a Value, name: &str) -> T {
    T::deserialize(&input[name]).expect(name)
}

fn bucket(input: &Value, _: &Context) -> Result<Value, VectorError> {
    let bucket = flags::bucket(field(input, "flag"), field(input, "user"))?;
    Ok(to_json(&bucket))
}

fn evaluate(input: &Value, _: &Context) -> Result<Value, VectorError> {
    let decision = flags::evaluate(&field(input, "flag"), field(input, "user"))?;
    Ok(to_json(&decision))
}

async fn enabled(input: Value) -> Result<Value, VectorError> {
    let fetch_flags = async { field(&input, "flags") };
    let keys = flags::enabled(fetch_flags, field(&input, "user")).await?;
    Ok(to_json(&keys))
}

pub fn adapters() -> HashMap<&'static str, Adapter> {
    HashMap::from([
        ("Flags.bucket", Adapter::sync(bucket)),
        ("Flags.evaluate", Adapter::sync(evaluate)),
        (
            "Flags.enabled",
            Adapter::asynchronous(|input, _| enabled(input.clone())),
        ),
    ])
}
