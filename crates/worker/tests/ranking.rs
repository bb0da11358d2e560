#[path = "../../engine/tests/ranking.rs"]
mod ranking;
