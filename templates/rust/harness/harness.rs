//! Calls a Rust adapter module on behalf of the judge, which makes every decision.

use super::background;
use super::{Adapter, Context, Invoke, Items, State, VectorError};
use serde_json::json;
use serde_json::{Deserializer, Value};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};

/// Reads the tables of an adapter module. Its own functions hide the defaults.
#[doc(hidden)]
#[macro_export]
macro_rules! registry {
    ($($module:ident)::+) => {{
        #[allow(unused_imports)]
        use $crate::harness::defaults::*;
        {
            #[allow(unused_imports)]
            use $($module)::+::*;
            $crate::harness::Registry::new(
                $($module)::+::adapters(),
                waivers(),
                capabilities(),
                $crate::to_json(&doubles()),
            )
        }
    }};
}

pub mod defaults {
    use super::Context;
    use serde_json::Value;

    type Predicate = fn(&Context) -> bool;

    pub fn waivers() -> [(String, String); 0] {
        []
    }

    pub fn capabilities() -> [(String, Predicate); 0] {
        []
    }

    pub fn doubles() -> Value {
        serde_json::json!({})
    }
}

const SERVER_URL: &str = "VECTOR_CONFORMANCE_SERVER_URL";

type Capability = Box<dyn Fn(&Context) -> bool>;

pub struct Registry {
    adapters: BTreeMap<String, Adapter>,
    waivers: BTreeMap<String, String>,
    capabilities: BTreeMap<String, Capability>,
    doubles: Value,
}

impl Registry {
    pub fn new<Probe: Fn(&Context) -> bool + 'static>(
        adapters: impl IntoIterator<Item = (impl Into<String>, Adapter)>,
        waivers: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
        capabilities: impl IntoIterator<Item = (impl Into<String>, Probe)>,
        doubles: Value,
    ) -> Self {
        Self {
            adapters: table(adapters, |adapter| adapter),
            waivers: table(waivers, Into::into),
            capabilities: table(capabilities, |test| Box::new(test) as Capability),
            doubles,
        }
    }
}

fn table<V, W>(
    entries: impl IntoIterator<Item = (impl Into<String>, V)>,
    convert: impl Fn(V) -> W,
) -> BTreeMap<String, W> {
    let entry = |(key, value)| (Into::into(key), convert(value));
    entries.into_iter().map(entry).collect()
}

struct Streams {
    requests: BufReader<Box<dyn Read + Send>>,
    answers: Box<dyn Write + Send>,
}

/// The streams to the judge. Each context shares them, for `resolve_input`.
#[derive(Clone)]
pub struct Judge(Arc<Mutex<Streams>>);

impl Judge {
    pub fn new(requests: Box<dyn Read + Send>, answers: Box<dyn Write + Send>) -> Self {
        let requests = BufReader::with_capacity(1 << 16, requests);
        Self(Arc::new(Mutex::new(Streams { requests, answers })))
    }

    fn streams(&self) -> MutexGuard<'_, Streams> {
        self.0.lock().expect("the judge has ended")
    }

    fn write(&self, line: &[u8]) {
        let written = self.streams().answers.write_all(line);
        written.expect("the judge has ended");
    }

    pub fn send(&self, message: &Value) {
        self.write(format!("{message}\n").as_bytes());
    }

    fn read(&self) -> String {
        let mut line = String::new();
        let length = self.streams().requests.read_line(&mut line);
        length.expect("the judge has ended");
        line
    }

    /// Returns the next message, or null at the end.
    pub fn receive(&self) -> Value {
        take_value(&mut self.read().as_str())
    }

    /// Ends the judge's input, even if an adapter has kept a context.
    pub fn close(&self) {
        self.streams().answers = Box::new(io::sink());
    }

    pub(super) fn resolve(&self, value: &Value) -> Result<Value, VectorError> {
        self.send(&json!({"type": "resolve", "value": value}));
        let mut reply = self.receive();
        match reply["fault"].as_str() {
            Some(fault) => Err(VectorError::new(fault)),
            None => Ok(reply["value"].take()),
        }
    }
}

/// Takes the first value off a text, or null if it is empty. The judge's limit of 100 levels
/// leaves room for an envelope within serde_json's 128.
fn take_value(text: &mut &str) -> Value {
    let mut values = Deserializer::from_str(text).into_iter();
    let value = values.next().unwrap_or(Ok(Value::Null));
    *text = &text[values.byte_offset()..];
    value.expect("the judge sent no JSON")
}

/// One conversation with the judge.
pub struct Harness {
    registry: Registry,
    judge: Judge,
    runtime: Arc<Runtime>,
    end_turn: fn(),
    state: RefCell<Arc<Mutex<State>>>,
}

impl Harness {
    /// Says hello. `end_turn` is called before that, and before each answer.
    pub fn start(registry: fn() -> Registry, judge: Judge, end_turn: fn()) -> Self {
        background::watch();
        let registry = registry();
        assert!(
            serde_json::from_str::<f64>("0.9452706955539223").ok() == Some(0.9452706955539223),
            "serde_json needs its feature `float_roundtrip`, or inputs would lose their last digit"
        );
        end_turn();
        judge.send(&json!({
            "type": "hello",
            "protocol": 2,
            "language": "rust",
            "adapters": Vec::from_iter(registry.adapters.keys()),
            "waivers": registry.waivers,
            "capabilities": Vec::from_iter(registry.capabilities.keys()),
            "hints": {
                "adapter": "(<key>, Adapter::sync(|input, ctx| ...)),",
                "waiver": "(<key>, \"why, and a link to the issue\"), // in pub fn waivers()",
            },
        }));
        // An idle thread of the blocking pool would pass for pending work at the end.
        let runtime = Builder::new_current_thread()
            .thread_keep_alive(Duration::from_millis(20))
            .enable_all()
            .build();
        Self {
            registry,
            judge,
            runtime: Arc::new(runtime.expect("cannot start tokio")),
            end_turn,
            state: RefCell::default(),
        }
    }

    /// Answers batches, and returns the first other message, or null at the end.
    pub fn serve(&self) -> Value {
        let _inside_tokio = self.runtime.enter();
        loop {
            // The judge writes the cases last. Parsing one at a time reuses its memory.
            let line = self.judge.read();
            let Some((head, cases)) = line.split_once(",\"cases\":[") else {
                return take_value(&mut line.as_str());
            };
            self.answer_batch(&take_value(&mut format!("{head}}}").as_str()), cases);
        }
    }

    /// Gives background work its time to fail.
    pub fn finish(&self) {
        background::wait(&self.runtime);
        self.send_strays();
    }

    fn send_strays(&self) {
        for detail in background::take_strays() {
            self.judge.send(&json!({"type": "stray", "detail": detail}));
        }
    }

    fn answer_batch(&self, batch: &Value, mut cases: &str) {
        let text = |value: &Value| value.as_str().map(String::from);
        let field = |name| text(&batch[name]).expect("the judge sent half a batch");
        let (key, probing) = (field("key"), batch["type"] == "probe");
        let adapter = self.registry.adapters.get(&key).filter(|_| !probing);
        let awaited = match adapter.map(|adapter| &adapter.invoke) {
            Some(Invoke::Async(_)) => "\"awaited\":true,",
            _ => "",
        };
        let given = text(&batch["env"][SERVER_URL]);
        let server_url = given.or_else(|| std::env::var(SERVER_URL).ok());
        let mut ctx = Context {
            contract: field("contract"),
            operation: field("operation"),
            vector: Value::Null,
            provider: None,
            target_api: None,
            doubles: self.registry.doubles.clone(),
            base_dir: field("baseDir"),
            server_url: server_url.unwrap_or_default(),
            state: self.state.take(),
            items: Items::default(),
            judge: self.judge.clone(),
        };
        let mut line = Vec::new();
        while !cases.starts_with(']') {
            let mut case = take_value(&mut cases);
            cases = cases.trim_start_matches(',');
            if case["keepState"] != true {
                ctx.state = Arc::default();
            }
            ctx.items = Items::default();
            ctx.vector = case["vector"].take();
            ctx.provider = text(&ctx.vector["provider"]);
            ctx.target_api = text(&ctx.vector["targetApi"]);
            self.send_strays();
            let answer = panic::catch_unwind(AssertUnwindSafe(|| match adapter {
                Some(adapter) => self.observe(adapter, &case["input"], &ctx),
                None => {
                    let met = self.registry.capabilities[&key](&ctx);
                    ("value", met.into(), String::new())
                }
            }));
            let (outcome, observed, facts) = answer.unwrap_or_else(|panic| {
                let text = background::text_of(&*panic);
                let mut fault = vec![format!("panicked: {text}")];
                if background::is_passed_on(text) {
                    fault.extend(background::take_strays());
                }
                ("fault", fault.join("\n").into(), String::new())
            });
            self.send_strays();
            let seq = &case["seq"];
            line.clear();
            write!(line, "{{\"seq\":{seq},{awaited}{facts}\"{outcome}\":").unwrap();
            serde_json::to_writer(&mut line, &observed).unwrap();
            line.extend(b"}\n");
            (self.end_turn)();
            self.judge.write(&line);
        }
        self.state.replace(ctx.state);
    }

    /// Returns `value` or `error`, what was observed, and the answer's other members.
    fn observe(
        &self,
        adapter: &Adapter,
        input: &Value,
        ctx: &Context,
    ) -> (&'static str, Value, String) {
        let result = match &adapter.invoke {
            Invoke::Sync(invoke) => invoke(input, ctx),
            Invoke::Closure(invoke) => invoke(input, ctx),
            Invoke::Async(invoke) => self.runtime.block_on(async { invoke(input, ctx).await }),
        };
        let (outcome, observed, facts) = match result {
            Ok(value) => ("value", value, String::new()),
            Err(error) => {
                let (observed, mut facts) = describe(error);
                let mut items = Value::from(ctx.items.take());
                if items != json!([]) {
                    if let Some(normalize) = adapter.normalize {
                        items = normalize(&items, ctx);
                    }
                    facts += &format!("\"items\":{items},");
                }
                ("error", observed, facts)
            }
        };
        match adapter.normalize {
            Some(normalize) => (outcome, normalize(&observed, ctx), facts),
            None => (outcome, observed, facts),
        }
    }
}

/// Returns what an error is observed as, and the members that tell the judge of it.
fn describe(error: VectorError) -> (Value, String) {
    let (class, message) = (error.class(), error.message);
    if let Some(payload) = error.payload {
        return (payload, format!("\"detail\":{},", json!(message)));
    }
    let mut detail = vec![format!("{class}: {message}")];
    let join_error = std::any::type_name::<tokio::task::JoinError>();
    if class == join_error && message.contains("panicked") {
        detail.extend(background::take_strays());
    }
    let raised = json!([{"class": class, "message": message}]);
    let detail = json!(detail.join("\n"));
    let facts = format!("\"raised\":{raised},\"detail\":{detail},");
    (json!({"message": message}), facts)
}

/// Serves the judge that started this process.
pub fn main(registry: fn() -> Registry) -> io::Result<()> {
    let unset = |name| io::Error::other(format!("{name} is not set"));
    let pipe = |name| std::env::var_os(name).ok_or(unset(name));
    let requests = File::open(pipe("VECTOR_CONFORMANCE_REQUESTS")?)?;
    let answers = File::create(pipe("VECTOR_CONFORMANCE_ANSWERS")?)?;
    let judge = Judge::new(Box::new(requests), Box::new(answers));
    let harness = Harness::start(registry, judge, mark_output);
    harness.serve();
    harness.finish();
    // Dropping the runtime would wait for any blocking task that an adapter left behind.
    std::process::exit(0)
}

fn mark_output() {
    let mut output = io::stdout().lock();
    let marked = output.write_all(b"\x1e\x04").and_then(|()| output.flush());
    marked.expect("standard output is closed");
}
