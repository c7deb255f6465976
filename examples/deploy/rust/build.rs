//! Links the static runtime that pkg-config finds.

use std::process::Command;

fn main() {
    let query = ["--variable=libdir", "tensorc_runtime"];
    let found = Command::new("pkg-config").args(query).output().expect("pkg-config is missing");
    assert!(found.status.success(), "set PKG_CONFIG_PATH to the lib/pkgconfig of the package");
    println!("cargo:rerun-if-env-changed=PKG_CONFIG_PATH");
    println!("cargo:rustc-link-search={}", String::from_utf8_lossy(&found.stdout).trim());
    println!("cargo:rustc-link-lib=static=tensorc_runtime");
}
