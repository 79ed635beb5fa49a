use serde_json::{json, Value};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::{thread, time::Duration};
use vector_support::{Adapter, Context, VectorError};

fn get(url: &str, path: &Value) {
    let mut stream = TcpStream::connect(url.trim_start_matches("http://")).unwrap();
    let request = format!("GET {} HTTP/1.0\r\n\r\n", path.as_str().unwrap());
    stream.write_all(request.as_bytes()).unwrap();
    let _ = stream.read_to_end(&mut Vec::new());
}

fn send(input: &Value, ctx: &Context) -> Result<Value, VectorError> {
    for path in input["now"].as_array().unwrap() {
        get(&ctx.server_url, path);
    }
    for path in input["later"].as_array().unwrap().clone() {
        let url = ctx.server_url.clone();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(200));
            get(&url, &path);
        });
    }
    Ok(json!("sent"))
}

fn count(_: &Value, ctx: &Context) -> Result<Value, VectorError> {
    let mut state = ctx.state();
    let entry = state.entry("n".into()).or_insert(Box::new(0));
    let count: &mut i32 = entry.downcast_mut().unwrap();
    *count += 1;
    Ok(json!(count))
}

fn items(input: &Value) -> Vec<Result<Value, VectorError>> {
    let good = (1..=input["last"].as_i64().unwrap()).map(|n| Ok(json!({"n": n})));
    let error = (input["fails"] == true).then(|| Err(VectorError::new("cut short")));
    good.chain(error).collect()
}

pub fn adapters() -> Vec<(&'static str, Adapter)> {
    let later = Adapter::stream(|input, _, sink| {
        let all = items(input);
        async move {
            for item in all {
                sink.push(item?);
            }
            Ok(())
        }
    });
    vec![
        ("send", Adapter::sync(send)),
        ("count", Adapter::sync(count)),
        ("items", Adapter::iterator(|input, _| Ok(items(input)))),
        ("itemsLater", later),
    ]
}
