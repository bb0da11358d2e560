use lemmary_api::{Error, Result};
use serde_json::Value;

/// The parser refuses nesting past 128 levels.
pub fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| {
        let cause = if error.to_string().starts_with("recursion") { "is nested too deep" } else { "is ill-formed" };
        Error::new(format!("the JSON {cause}: {error}")).at_line(error.line() as u64)
    })
}
