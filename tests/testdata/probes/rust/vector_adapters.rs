use serde_json::{json, Value};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;
use vector_support::{to_json, Adapter, Context, SyncInvoke, VectorError};

type Outcome = Result<Value, VectorError>;
type Predicate = fn(&Context) -> bool;

fn echo(input: &Value, _: &Context) -> Outcome {
    Ok(input.clone())
}

fn make(input: &Value, _: &Context) -> Outcome {
    Ok(to_json(&match input.as_str().unwrap() {
        "nothing" => return Ok(to_json(&())),
        "true" => return Ok(to_json(&true)),
        "float-one" => 1.0,
        "negative-zero" => -0.0,
        "nan" => f64::NAN,
        "infinity" => f64::INFINITY,
        "float-2-53" => 9007199254740992.0,
        "float-1e21" => 1e21,
        "large-double" => 1.2345678901234567e19,
        "sum" => 0.1 + 0.2,
        other => unimplemented!("{other}"),
    }))
}

fn raise(input: &Value, _: &Context) -> Outcome {
    Err(VectorError {
        message: input["message"].as_str().unwrap().into(),
        payload: input.get("payload").cloned(),
    })
}

/// The `Rc` keeps the future from being `Send`.
fn later(invoke: SyncInvoke) -> Adapter {
    Adapter::asynchronous(move |input, ctx| {
        let (input, ctx) = (Rc::new(input.clone()), ctx.clone());
        async move {
            tokio::time::sleep(Duration::from_millis(1)).await;
            invoke(&input, &ctx)
        }
    })
}

fn sorted(result: &Value, _: &Context) -> Value {
    let mut numbers = result.as_array().unwrap().clone();
    numbers.sort_by_key(Value::as_i64);
    numbers.into()
}

fn context(_: &Value, ctx: &Context) -> Outcome {
    Ok(json!({
        "contract": ctx.contract,
        "operation": ctx.operation,
        "provider": ctx.provider,
        "targetApi": ctx.target_api,
        "doubles": ctx.doubles,
        "name": ctx.vector["name"],
        "extra": ctx.vector["extra"],
    }))
}

fn resolve(input: &Value, ctx: &Context) -> Outcome {
    ctx.resolve_input(&json!({"$file": input}))
}

fn tamper(input: &Value, ctx: &Context) -> Outcome {
    let mut ctx = ctx.clone();
    ctx.vector["expected"] = input.clone();
    echo(input, &ctx)
}

fn noisy(input: &Value, ctx: &Context) -> Outcome {
    let noise = "{\"seq\":1,\"value\":2}\n{\"seq\":";
    print!("{noise}");
    eprint!("{noise}");
    echo(input, ctx)
}

fn misbehave(input: &Value, ctx: &Context) -> Outcome {
    match input.as_str() {
        Some("exit-zero") => std::process::exit(0),
        Some("abort") => std::process::abort(),
        Some("hang") => std::thread::sleep(Duration::from_secs(3600)),
        Some("null-dereference") => return Ok(input.get("member").unwrap().clone()),
        _ => {}
    }
    echo(input, ctx)
}

pub fn adapters() -> HashMap<&'static str, Adapter> {
    let coded = Adapter::sync(raise).with_normalize(|error, _| json!({"code": error["message"]}));
    let exploding = Adapter::sync(echo).with_normalize(|_, _| panic!("boom"));
    HashMap::from([
        ("Probe.echo", Adapter::sync(echo)),
        ("Probe.syncEcho", Adapter::sync(echo)),
        ("Probe.make", Adapter::sync(make)),
        ("Probe.raise", Adapter::sync(raise)),
        ("Probe.later", later(echo)),
        ("Probe.syncLater", later(echo)),
        ("Probe.raiseLater", later(raise)),
        ("Probe.sorted", Adapter::sync(echo).with_normalize(sorted)),
        ("Probe.raiseNormalized", coded),
        ("Probe.context", Adapter::sync(context)),
        ("Probe.resolve", Adapter::sync(resolve)),
        ("Probe.tamper", Adapter::sync(tamper)),
        ("Probe.noisy", Adapter::sync(noisy)),
        ("Fault.misbehave", Adapter::sync(misbehave)),
        ("Fault.badNormalizer", exploding),
    ])
}

pub fn doubles() -> Value {
    json!({"clock": 0})
}

pub fn capabilities() -> HashMap<&'static str, Predicate> {
    HashMap::from([
        ("probe:on", (|_| true) as Predicate),
        ("probe:off-a", |_| false),
        ("probe:off-z", |_| false),
        ("probe:raises", |_| panic!("boom")),
    ])
}

pub fn waivers() -> HashMap<&'static str, &'static str> {
    HashMap::from([
        ("Probe.unimplemented", "not yet"),
        ("Probe.echo:waived-and-failing", "known gap"),
        ("Probe.echo:waived-but-passing", "known gap"),
        ("Probe.echo:waived-and-unavailable", "known gap"),
        ("Probe.echo:waived-with-unknown-token", "known gap"),
        ("Fault.misbehave:waived-abort", "known crash"),
    ])
}
