use serde_json::Value;
use std::collections::HashMap;
use vector_support::{Adapter, Context, VectorError};

fn echo(input: &Value, _: &Context) -> Result<Value, VectorError> {
    Ok(input.clone())
}

fn run_loop(path: &Value, ctx: &Context) -> Result<Value, VectorError> {
    let text = std::fs::read(path.as_str().unwrap()).unwrap();
    let file: Value = serde_json::from_slice(&text).unwrap();
    let vectors = file["operations"]["echo"]["vectors"].as_array().unwrap();
    let passes = |v: &&Value| echo(&v["input"], ctx).is_ok_and(|it| it == v["expected"]);
    Ok(vectors.iter().filter(passes).count().into())
}

pub fn adapters() -> HashMap<&'static str, Adapter> {
    HashMap::from([
        ("Echo.echo", Adapter::sync(echo)),
        ("Loop.run", Adapter::sync(run_loop)),
    ])
}
