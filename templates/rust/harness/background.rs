//! Notices panics on other threads and in spawned tasks, and waits for work that is pending.

use std::any::Any;
use std::backtrace::Backtrace;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, future, mem, panic, thread};
use tokio::runtime::Runtime;

static STRAYS: Mutex<Vec<String>> = Mutex::new(Vec::new());
static CALL_PANICKED: AtomicBool = AtomicBool::new(false);

fn strays() -> MutexGuard<'static, Vec<String>> {
    STRAYS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn text_of(payload: &dyn Any) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or(payload.downcast_ref::<&str>().copied());
    text.unwrap_or("(no text)")
}

/// Starts to collect panics. The calling thread is the one that runs the adapters.
pub fn watch() {
    let (own, print) = (thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |info| {
        if thread::current().id() == own && tokio::task::try_id().is_none() {
            CALL_PANICKED.store(true, Ordering::Relaxed);
        } else {
            let mut strays = strays();
            if !is_inside_catch_unwind() {
                strays.push(format!("A thread or task {info}"));
            }
        }
        print(info);
    }));
}

/// Looks only at the frames above the start of the thread or task, which catches everything.
fn is_inside_catch_unwind() -> bool {
    let trace = Backtrace::force_capture().to_string();
    let starts = ["__rust_begin_short_backtrace", "tokio::runtime::task::"];
    let start = starts.iter().filter_map(|name| trace.find(name)).min();
    start.is_some_and(|start| trace[..start].contains("std::panic::catch_unwind"))
}

/// Returns the panics since the last call.
pub fn take_strays() -> Vec<String> {
    CALL_PANICKED.store(false, Ordering::Relaxed);
    mem::take(&mut *strays())
}

/// Whether the adapter's panic only passes on that of a thread or task which it joined.
pub fn is_passed_on(text: &str) -> bool {
    let joins = ["Any { .. }", "a scoped thread panicked", "JoinError::Panic"];
    // `resume_unwind` calls no hook.
    !CALL_PANICKED.load(Ordering::Relaxed) || joins.iter().any(|join| text.contains(join))
}

/// Waits until no other thread or task is left, for at most a second.
pub fn wait(runtime: &Arc<Runtime>) {
    let started = Instant::now();
    let has_tasks = || runtime.metrics().num_alive_tasks() > 0;
    let mut own_threads = 1;
    if has_tasks() {
        // On this thread, a task that blocks would outlast the second.
        let runtime = runtime.clone();
        thread::spawn(move || runtime.block_on(future::pending::<()>()));
        own_threads += 1;
    }
    let has_threads = || match fs::read_dir("/proc/self/task") {
        Ok(threads) => threads.count() > own_threads,
        Err(_) => started.elapsed() < Duration::from_millis(100),
    };
    while (has_tasks() || has_threads()) && started.elapsed() < Duration::from_secs(1) {
        thread::sleep(Duration::from_millis(1));
    }
}
