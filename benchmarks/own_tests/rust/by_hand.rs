use libtest_mimic::{Arguments, Trial};
use serde_json::Value;

fn echo(input: &Value) -> Value {
    input.clone()
}

fn trial(vector: Value) -> Trial {
    let name = format!("Echo.echo:{}", vector["name"].as_str().unwrap());
    Trial::test(name, move || {
        assert_eq!(echo(&vector["input"]), vector["expected"]);
        Ok(())
    })
}

fn main() {
    let text = std::fs::read(std::env::var("VECTOR_FILE").unwrap()).unwrap();
    let mut file: Value = serde_json::from_slice(&text).unwrap();
    let vectors = file["operations"]["echo"]["vectors"].as_array_mut();
    let trials = vectors.unwrap().drain(..).map(trial);
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}
