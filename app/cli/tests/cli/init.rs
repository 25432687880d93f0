//! `init` against a registry on loopback, and git repositories on disk.

use std::collections::HashMap;
use std::io::{Cursor, Write};
use std::process::Command;
use std::sync::{Arc, Mutex};

use serde_json::json;
use tiny_http::{Header, Response, Server};

use super::{Folder, Run};

const HOST: &str = "registry.example.com";

/// Serves bodies by path, and notes each request with its token.
#[derive(Clone)]
pub struct Registry {
    url: String,
    bodies: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Registry {
    pub fn start() -> Self {
        let server = Server::http("127.0.0.1:0").unwrap();
        let url = format!("http://{}", server.server_addr());
        let registry = Self { url, bodies: Arc::default(), requests: Arc::default() };
        let served = registry.clone();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let token = request.headers().iter().find(|it| it.field.equiv("Authorization"));
                let token = token.map(|it| format!(" {}", it.value)).unwrap_or_default();
                served.requests.lock().unwrap().push(format!("{}{token}", request.url()));
                let body = served.bodies.lock().unwrap().get(request.url()).cloned();
                let response = match body {
                    None => Response::from_data([]).with_status_code(404),
                    Some(source) if request.url().ends_with("/download") => Response::from_data([])
                        .with_status_code(204)
                        .with_header(Header::from_bytes("X-Terraform-Get", source).unwrap()),
                    Some(body) => Response::from_data(body),
                };
                request.respond(response).unwrap();
            }
        });
        registry
    }

    fn serve(&self, path: &str, body: impl Into<Vec<u8>>) {
        self.bodies.lock().unwrap().insert(path.to_owned(), body.into());
    }

    /// Each version is one `main.tf` in a zip.
    pub fn publish(&self, name: &str, releases: &[(&str, &str)]) {
        let versions: Vec<_> = releases.iter().map(|(it, _)| json!({ "version": it })).collect();
        let listing = json!({ "modules": [{ "versions": versions }] });
        self.serve(&format!("/v1/acme/{name}/aws/versions"), listing.to_string());
        for (version, text) in releases {
            let archive = format!("/{name}-{version}.zip");
            self.serve(&format!("/v1/acme/{name}/aws/{version}/download"), format!("{archive}//*"));
            self.serve(&archive, zip_of("top/main.tf", text));
        }
    }

    /// Runs a command whose settings send the registry's host to this server.
    pub fn run(&self, folder: &Folder, words: &str) -> Run {
        let services = format!("services = {{ \"modules.v1\" = \"{}/v1\" }}", self.url);
        let settings = Folder::with(&[("rc", &format!("host \"{HOST}\" {{ {services} }}"))]);
        let mut command = folder.command(words);
        command.env("TF_CLI_CONFIG_FILE", settings.path("rc")).env("PATH", env!("PATH"));
        command.env("TF_TOKEN_registry_example_com", "s3cret").output().unwrap().into()
    }
}

fn zip_of(name: &str, text: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(text.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

pub fn call(label: &str, name: &str, version: &str) -> String {
    format!(
        "module \"{label}\" {{\n source = \"{HOST}/acme/{name}/aws\"\n version = \"{version}\"\n}}\n"
    )
}

pub fn counted(count: usize) -> String {
    format!("resource \"terraform_data\" \"a\" {{ count = {count} }}\n")
}

#[test]
fn registry_modules_are_installed_with_those_that_they_call() {
    let registry = Registry::start();
    let outer = counted(1) + &call("inner", "leaf", ">= 1");
    registry
        .publish("net", &[("1.2.0", ""), ("1.10.0", &outer), ("1.11.0-rc1", ""), ("2.0.0", "")]);
    registry.publish("leaf", &[("1.0.0", &counted(2))]);
    let main = call("a", "net", "~> 1.0") + "module \"own\" { source = \"./own\" }";
    let folder = Folder::with(&[("main.tf", &main), ("own/main.tf", &call("b", "net", "~> 1.0"))]);
    let run = registry.run(&folder, "init");
    run.prints("Installed 4 modules");
    assert!(run.stderr.contains("acme/net/aws 1.10.0 for a"), "{}", run.stderr);
    folder.run("plan").prints("Plan: 6 to add");

    let manifest: serde_json::Value =
        serde_json::from_str(&folder.read(".terraform/modules/modules.json")).unwrap();
    let records = manifest["Modules"].as_array().unwrap();
    let (source, dir) = (format!("{HOST}/acme/leaf/aws"), ".terraform/modules/own.b.inner/top");
    assert!(records.contains(
        &json!({ "Key": "own.b.inner", "Source": source, "Version": "1.0.0", "Dir": dir })
    ));
    assert!(records.contains(&json!({ "Key": "own", "Source": "./own", "Dir": "own" })));

    let requests = std::mem::take(&mut *registry.requests.lock().unwrap());
    assert!(requests.contains(&"/v1/acme/net/aws/versions Bearer s3cret".to_owned()));
    assert_eq!(
        requests.iter().filter(|it| it.starts_with("/net-")).collect::<Vec<_>>(),
        ["/net-1.10.0.zip"]
    );
    registry.run(&folder, "init").prints("ready");
    assert_eq!(*registry.requests.lock().unwrap(), [""; 0]);
}

#[test]
fn a_failed_download_leaves_the_last_install_whole() {
    let registry = Registry::start();
    let broken = counted(5) + &call("inner", "absent", "1.0.0");
    registry.publish("net", &[("1.0.0", &counted(1))]);
    let folder = Folder::with(&[("main.tf", &call("a", "net", ">= 1"))]);
    registry.run(&folder, "init").prints("Installed 1 module");

    registry.publish("net", &[("1.0.0", &counted(1)), ("2.0.0", &broken)]);
    registry.run(&folder, "init -upgrade").fails_with("a.inner");
    folder.run("plan").prints("Plan: 1 to add");
    assert_eq!(folder.path(".terraform").read_dir().unwrap().count(), 1);

    folder.write("main.tf", &call("a", "net", "~> 3.0"));
    registry.run(&folder, "init").fails_with("The newest is 2.0.0");
}

#[test]
fn an_archive_cannot_write_outside_its_folder() {
    let registry = Registry::start();
    registry.serve("/bad.zip", zip_of("../../escaped.tf", ""));
    let folder = Folder::with(&[(
        "main.tf",
        &format!("module \"a\" {{ source = \"{}/bad.zip\" }}", registry.url),
    )]);
    registry.run(&folder, "init").fails_with("../../escaped.tf");
    assert!(!folder.path(".terraform/modules").exists());
}

#[test]
fn a_git_module_is_taken_at_its_ref_and_no_shell_sees_its_source() {
    let repository = Folder::with(&[("net/main.tf", &counted(2))]);
    let git = |words: &str| {
        let settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
        let mut command = Command::new("git");
        command.args(settings).args(words.split(' ')).current_dir(repository.path(""));
        assert!(command.output().unwrap().status.success(), "{words}");
    };
    ["init", "add .", "commit -m first", "tag v1"].into_iter().for_each(git);
    repository.write("net/main.tf", &counted(3));
    git("commit -am second");

    let (registry, folder) = (Registry::start(), Folder::with(&[]));
    let init = |query: &str| {
        let source = format!("git::file://{}//net?{query}", repository.0.path().display());
        folder.write("main.tf", &format!("module \"a\" {{ source = \"{source}\" }}"));
        registry.run(&folder, "init")
    };
    for query in ["ref=v1", "ref=v1&depth=1"] {
        init(query).prints("Installed 1 module");
        folder.run("plan").prints("Plan: 2 to add");
    }
    init("ref=`touch ran`").fails_with("touch ran");
    init("ref=--orphan=x").fails_with("--orphan=x");
    assert_eq!(folder.names(), [".terraform", "main.tf"]);
}

#[test]
fn diff_reviews_an_upgrade_only_when_it_is_asked_to_download() {
    let registry = Registry::start();
    registry.publish("net", &[("1.0.0", &counted(3)), ("2.0.0", &counted(2))]);
    let (old, new) = (call("a", "net", "~> 1.0"), call("a", "net", "~> 2.0"));
    let folder = Folder::with(&[("old/live/main.tf", &old), ("new/live/main.tf", &new)]);
    registry.run(&folder, "diff old new");
    assert_eq!(*registry.requests.lock().unwrap(), [""; 0]);

    let root = &registry.run(&folder, "diff old new --init --json").json()["roots"][0];
    assert_eq!(root["changes"][0]["address"], "module.a.terraform_data.a[2]");
    assert_eq!((&root["changes"][0]["action"], &root["caveats"]), (&json!("delete"), &json!([])));
    assert!(!folder.path("new/live/.terraform").exists());
}
