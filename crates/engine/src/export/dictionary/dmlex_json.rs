use super::Addition;
use crate::export::json::{push, write_like};
use crate::formats::decode::decode;
use crate::formats::dictionary::dmlex;
use crate::formats::{Warnings, json};
use lemmary_api::{Quote, Result, refuse};
use serde_json::{Value, json};

pub fn edit(bytes: &[u8], additions: &[Addition]) -> Result<Vec<u8>> {
    let text = decode(bytes, &mut Warnings::default()).text;
    let (_, orders) = dmlex::read_json(&text, &mut Warnings::default())?;
    let mut root = json::parse(&text)?;
    for Addition { entry, sense, place, quotes } in additions {
        let entries = if root.is_array() || root.get("headword").is_some() { &mut root } else { &mut root["entries"] };
        let senses = &mut object_at(entries, *entry)?["senses"];
        match place {
            Some(place) => {
                let examples = &mut object_at(senses, orders[*entry][*place])?["examples"];
                quotes.iter().for_each(|quote| push(examples, example(quote)));
            }
            None => {
                let examples: Vec<_> = quotes.iter().map(|quote| example(quote)).collect();
                push(
                    senses,
                    json!({"id": sense.id, "definitions": [{"text": sense.definition}], "examples": examples}),
                );
            }
        }
    }
    write_like(&root, &text)
}

/// In a list, which may be written as its only item.
fn object_at(list: &mut Value, at: usize) -> Result<&mut Value> {
    let item = if list.is_array() { &mut list[at] } else { list };
    if !item.is_object() {
        refuse!("an entry or a sense that must change is not a JSON object");
    }
    Ok(item)
}

fn example(quote: &Quote) -> Value {
    let start = quote.left.chars().count();
    let marker = json!({"startIndex": start, "endIndex": start + quote.keyword.chars().count()});
    let mut example = json!({"text": quote.sentence(), "headwordMarkers": [marker]});
    if quote.source != Default::default() {
        example["sourceElaboration"] = quote.source.to_string().into();
    }
    example
}
