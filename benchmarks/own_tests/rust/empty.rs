use libtest_mimic::{Arguments, Trial};

fn main() {
    let count: usize = std::env::var("VECTOR_COUNT").unwrap().parse().unwrap();
    let ids = (0..count).map(|n| format!("Echo.echo:v{n}"));
    let names = ["registry".to_owned()].into_iter().chain(ids);
    let trials = names.map(|name| Trial::test(name, || Ok(())));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}
