use lemmary_api::{Error, Result};
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{PrettyFormatter, Serializer};

/// Writes a value with the indentation and the line ends of the text that it was read from.
pub fn write_like(value: &Value, original: &str) -> Result<Vec<u8>> {
    let Some(second) = original.trim().lines().nth(1) else { return serde_json::to_vec(value).map_err(Error::new) };
    let indent = &second[..second.len() - second.trim_start().len()];
    let mut out = Vec::new();
    value
        .serialize(&mut Serializer::with_formatter(&mut out, PrettyFormatter::with_indent(indent.as_bytes())))
        .map_err(Error::new)?;
    out.push(b'\n');
    Ok(if original.contains("\r\n") { String::from_utf8_lossy(&out).replace('\n', "\r\n").into_bytes() } else { out })
}

/// Adds to a list, which may so far be missing or a single value.
pub fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        Value::Null => *list = Value::Array(vec![item]),
        one => *one = Value::Array(vec![one.take(), item]),
    }
}
