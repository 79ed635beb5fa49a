//! Feature flags. A user must land in the same bucket whichever SDK asks.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::future::Future;

#[derive(Deserialize)]
pub struct Flag {
    pub key: String,
    pub percent: i64,
    #[serde(default)]
    pub allow: Vec<String>,
    #[serde(default)]
    pub deny: Vec<String>,
}

#[derive(Serialize)]
pub struct Decision {
    pub on: bool,
    pub reason: &'static str,
}

#[derive(Debug)]
pub enum FlagError {
    BadPercent,
    EmptyUser,
}

impl fmt::Display for FlagError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::BadPercent => "bad-percent",
            Self::EmptyUser => "empty-user",
        })
    }
}

impl std::error::Error for FlagError {}

/// Returns 0 to 99: the 32-bit FNV-1a hash of `flag:user` in UTF-8, modulo 100.
pub fn bucket(flag: &str, user: &str) -> Result<u32, FlagError> {
    if user.is_empty() {
        return Err(FlagError::EmptyUser);
    }
    let mut state: u32 = 2166136261;
    for byte in format!("{flag}:{user}").bytes() {
        state = (state ^ u32::from(byte)).wrapping_mul(16777619);
    }
    Ok(state % 100)
}

/// Decides whether a flag is on for a user, and says why.
pub fn evaluate(flag: &Flag, user: &str) -> Result<Decision, FlagError> {
    if !(0..=100).contains(&flag.percent) {
        return Err(FlagError::BadPercent);
    }
    let (on, reason) = if flag.deny.iter().any(|name| name == user) {
        (false, "denied")
    } else if flag.allow.iter().any(|name| name == user) {
        (true, "allowed")
    } else {
        let place = i64::from(bucket(&flag.key, user)?);
        (place < flag.percent, "rollout")
    };
    Ok(Decision { on, reason })
}

/// Returns the keys of the flags that are on for a user.
pub async fn enabled(
    flags: impl Future<Output = Vec<Flag>>,
    user: &str,
) -> Result<Vec<String>, FlagError> {
    let mut keys = Vec::new();
    for flag in flags.await {
        if evaluate(&flag, user)?.on {
            keys.push(flag.key);
        }
    }
    Ok(keys)
}
