//! The scripts, styles and fonts that `web/build.ts` writes to `assets/`, embedded in the binary.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::LazyLock,
};

use axum::{extract::Path, http::header, response::IntoResponse};

use super::{Refusal, Result};

macro_rules! embed {
    ($($name:literal: $kind:literal,)*) => { &[$(($name, $kind, include_bytes!(concat!("../../assets/", $name)))),*] };
}

static ASSETS: &[(&str, &str, &[u8])] = embed! {
    "site.css": "text/css; charset=utf-8",
    "site.js": "text/javascript; charset=utf-8",
    "editor.js": "text/javascript; charset=utf-8",
    "icon.svg": "image/svg+xml",
    "sans.woff2": "font/woff2",
    "mono.woff2": "font/woff2",
    "serif.woff2": "font/woff2",
    "serif-italic.woff2": "font/woff2",
    "math.woff2": "font/woff2",
    "NOTICES.txt": "text/plain; charset=utf-8",
};

/// The address holds a digest of the assets, so that a browser may keep them for good.
pub(crate) fn asset_address(name: &str) -> String {
    static DIGEST: LazyLock<u64> = LazyLock::new(|| BuildHasherDefault::<DefaultHasher>::new().hash_one(ASSETS));
    format!("/assets/{:x}/{name}", *DIGEST)
}

pub(super) async fn asset(Path((_digest, name)): Path<(String, String)>) -> Result<impl IntoResponse> {
    let &(_, kind, bytes) = ASSETS.iter().find(|asset| asset.0 == name).ok_or_else(|| Refusal::missing("file"))?;
    Ok(([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=31536000, immutable")], bytes))
}
