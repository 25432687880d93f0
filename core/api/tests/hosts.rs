//! Cargo keeps a host from reaching the engine only while no manifest adds it.

use std::process::Command;

#[test]
fn only_the_facade_and_the_fuzzer_depend_on_the_engine() {
    let words = ["metadata", "--no-deps", "--format-version=1", "--offline"];
    let output = Command::new(env!("CARGO")).args(words).output().unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut dependants = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        let mut dependencies = package["dependencies"].as_array().unwrap().iter();
        if dependencies.any(|it| it["name"] == "planground-core" && it["kind"] != "dev") {
            dependants.push(package["name"].as_str().unwrap());
        }
    }
    dependants.retain(|name| *name != "planground-fuzz");
    assert_eq!(dependants, ["planground-api"]);
}
