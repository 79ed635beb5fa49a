use serde_json::{json, Value};
use std::collections::HashMap;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;
use std::{panic, thread};
use vector_support::{Adapter, VectorError};

const SOON: Duration = Duration::from_millis(100);
const HOUR: Duration = Duration::from_secs(3600);

fn act(input: &Value) -> Result<Value, VectorError> {
    let name = input.as_str().unwrap();
    let zero = name.len() / 100;
    match name {
        "null" => drop(input.get("member").unwrap().clone()),
        "cast" => drop(json!(input.as_u64().unwrap())),
        "index" => drop(json!(Vec::<u8>::new()[zero])),
        "key" => drop(json!(HashMap::<&str, u8>::new()[name])),
        "division" => drop(json!(1 / zero)),
        "overflow" => drop(json!(zero - 1)),
        "assertion" => debug_assert_eq!(zero, 1),
        "unimplemented" => unimplemented!(),
        "own-error" => drop(json!(name.parse::<u8>()?)),
        "late-thread" => drop(thread::spawn(|| {
            thread::sleep(SOON);
            panic!("left behind")
        })),
        "late-task" => drop(tokio::spawn(async {
            tokio::time::sleep(SOON).await;
            panic!("left behind")
        })),
        "lingering" => {
            thread::spawn(|| thread::sleep(HOUR));
            tokio::spawn(async { thread::sleep(HOUR) });
        }
        "slow" => thread::sleep(4 * SOON),
        "caught" => {
            let careful = || panic::catch_unwind(|| panic!("handled")).is_err();
            thread::spawn(careful).join().unwrap();
            tokio::spawn(async move { careful() });
        }
        "joined" => thread::spawn(|| panic!("passed on")).join().unwrap(),
        "scoped" => thread::scope(|scope| drop(scope.spawn(|| panic!("passed on")))),
        "resumed" => {
            panic::resume_unwind(thread::spawn(|| panic!("passed on")).join().unwrap_err())
        }
        _ => {}
    }
    Ok(json!("ok"))
}

pub fn doubles() -> u8 {
    static MADE: AtomicU8 = AtomicU8::new(1);
    MADE.fetch_add(1, Ordering::Relaxed)
}

pub fn adapters() -> Vec<(&'static str, Adapter)> {
    let in_a_task = Adapter::asynchronous(|input, _| {
        let input = input.clone();
        async move { tokio::spawn(async move { act(&input) }).await? }
    });
    vec![
        ("C.act", Adapter::sync(|input, _| act(input))),
        ("C.indirect", in_a_task),
        ("C.doubles", Adapter::sync(|_, ctx| Ok(ctx.doubles.clone()))),
    ]
}
