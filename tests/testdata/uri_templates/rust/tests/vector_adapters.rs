use serde_json::Value;
use std::collections::HashMap;
use stduritemplate::Value as Variable;
use vector_support::{Adapter, Context, VectorError};

/// The library has no null: an undefined variable is one that is absent.
fn variable(value: &Value) -> Option<Variable> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(truth) => Variable::Bool(*truth),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => Variable::Integer(integer),
            None => Variable::Float(number.as_f64().unwrap()),
        },
        Value::String(text) => Variable::String(text.clone()),
        Value::Array(items) => Variable::List(items.iter().filter_map(variable).collect()),
        Value::Object(_) => Variable::Map(members(value).collect()),
    })
}

fn members(object: &Value) -> impl Iterator<Item = (String, Variable)> + '_ {
    let members = object.as_object().unwrap().iter();
    members.filter_map(|(name, value)| Some((name.clone(), variable(value)?)))
}

fn expand(input: &Value, _: &Context) -> Result<Value, VectorError> {
    let template = input["template"].as_str().unwrap();
    let variables = members(&input["variables"]).collect();
    Ok(stduritemplate::expand(template, &variables)?.into())
}

pub fn adapters() -> HashMap<&'static str, Adapter> {
    HashMap::from([("UriTemplate.expand", Adapter::sync(expand))])
}
