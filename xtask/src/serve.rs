//! Serves `dist/` to this machine alone.

use crate::tools::Tools;
use anyhow::{Result, anyhow};
use std::fs::File;
use std::process::Command;
use tiny_http::{Header, Response, Server};

pub fn serve(tools: &Tools, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("port {port}: {error}. Choose another with --port."))?;
    let address = format!("http://127.0.0.1:{port}/");
    println!("Lemmary is at {address} (Ctrl+C stops it). dist/lemmary.html is the same as one file.");
    let opener = if cfg!(windows) {
        "explorer"
    } else if cfg!(target_os = "macos") {
        "open"
    } else {
        "xdg-open"
    };
    // Without a desktop there is nothing to open it in, and the address above is enough.
    _ = Command::new(opener).arg(&address).spawn();
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = if path.is_empty() { "index.html" } else { path };
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => "application/octet-stream",
        };
        let inside = !path.contains("..") && !path.contains([':', '\\']);
        let file = inside.then(|| File::open(tools.root.join("dist").join(path)).ok()).flatten();
        // A browser that has gone away is no reason to stop serving.
        _ = match file.zip(Header::from_bytes("Content-Type", kind).ok()) {
            Some((file, kind)) => request.respond(Response::from_file(file).with_header(kind)),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}
